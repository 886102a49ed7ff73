"""Each way to install gives a cudalint that works away from the checkout, and the hooks block a real commit."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from workspace import BAD, GOOD, MISSING, ROOT

BUILD = Path(os.environ["CUDALINT"]).parent
GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The sources as they are now, committed or not, in a repository of their own."""
    folder = tmp_path_factory.mktemp("repository")
    for entry in ROOT.iterdir():
        if entry.name != ".git" and not (entry / "CMakeCache.txt").exists():
            (shutil.copytree if entry.is_dir() else shutil.copy)(entry, folder / entry.name)
    for arguments in [["init", "-q"], ["add", "-A"], ["commit", "-qm", "Sources"], ["tag", "release"]]:
        subprocess.run([*GIT, *arguments], cwd=folder, check=True)
    return folder


@pytest.fixture(autouse=True)
def build_quickly(project):
    """The wheel and the hook each build all the sources, which is several times faster with no optimiser."""
    project.environment.update(SKBUILD_CMAKE_BUILD_TYPE="None", PRE_COMMIT_HOME=str(project.parent / "pre-commit"))


@pytest.fixture
def prefix(project):
    project.call("cmake", "--install", BUILD, "--prefix", project.parent / "installed")
    return (project.parent / "installed").rename(project.parent / "moved since")


def check_works(project, executable):
    project.executable = executable
    project.write("a.cu", "#include <cstddef>\n" + BAD)
    assert project.found("a.cu") == [("a.cu", 9, MISSING)]
    assert project.call(executable, "explain", MISSING).stdout.startswith(f"# {MISSING}")


def test_cmake_install(project, prefix):
    (project / "linked").symlink_to(prefix / "bin/cudalint")
    check_works(project, project / "linked")


def test_man_page(project, prefix):
    page = project.call("man", "--warnings", "--local-file", prefix / "share/man/man1/cudalint.1")
    assert page.stderr == "" and "--write-baseline" in page.stdout


@pytest.mark.parametrize("line, expected", [
    ("--form", "--format"), ("--format sa", "sarif"), ("expl", "explain"), ("explain use-af", "use-after-free"),
    ("--select warp-mask,use-af", "warp-mask,use-after-free"), ("confirm --em", "--emit")])
class TestCompletion:
    def test_bash(self, project, prefix, line, expected):
        script = ('source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1));'
                  '_cudalint "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"')
        result = project.call("bash", "-c", script, "bash", prefix / "share/bash-completion/completions/cudalint",
                              prefix / "bin/cudalint", *line.split())
        assert result.stdout.split() == [expected]

    def test_zsh(self, project, prefix, line, expected):
        project.write(".zshrc", 'fpath=("$INSTALLED/share/zsh/site-functions" $fpath); autoload compinit; compinit -uD\n'
                                'report() { print -r -- $BUFFER > completed; exit }; zle -N report; bindkey ^X report\n'
                                'zle-line-init() { print ready }; zle -N zle-line-init\n')
        script = 'zmodload zsh/zpty; zpty z zsh -di; zpty -r z out "*ready*"; zpty -wn z "$1"; zpty -r z > /dev/null'
        environment = {"ZDOTDIR": str(project.folder), "INSTALLED": str(prefix), "TERM": "vt100",
                       "PATH": f"{prefix}/bin:{os.environ['PATH']}"}
        project.call("zsh", "-fc", script, "zsh", f"cudalint {line}\t\x18", env=environment, status=None)
        assert (project / "completed").read_text().split()[-1].rstrip("=,") == expected


def test_a_wheel_built_from_a_git_url_carries_libclang(project, repository):
    environment = project.parent / "venv"
    project.call(sys.executable, "-m", "venv", environment)
    project.call(environment / "bin/pip", "wheel", f"git+{repository.as_uri()}@release")
    [wheel] = project.folder.glob("cudalint-*-py3-none-*.whl")
    project.call(environment / "bin/pip", "install", "--no-index", wheel)
    check_works(project, environment / "bin/cudalint")
    loaded = project.call("ldd", environment / "bin/cudalint", environment / "libexec/cudalint/cudalint-worker").stdout
    bundled = [line for line in loaded.splitlines() if any(name in line for name in ["clang", "LLVM", "glib", "jansson"])]
    assert len(bundled) >= 4 and all(str(environment) in line for line in bundled)
    assert any("libclang-22" in line for line in bundled), "the system's packages are all there, so none is fetched"
    assert (environment / "libexec/cudalint/lib/clang/22/c++/bits/c++config.h").is_file()


@pytest.mark.parametrize("hook", ["cudalint", "cudalint-system"])
def test_pre_commit_blocks_a_commit_until_it_is_mended(project, repository, hook):
    if hook == "cudalint-system":
        project.environment["PATH"] = f"{BUILD}:{os.environ['PATH']}"
    else:
        project.environment["CUDALINT_DEPENDENCIES"] = "conda"
    project.write(".pre-commit-config.yaml", f"repos:\n- {{repo: '{repository.as_uri()}', rev: release, hooks: [{{id: {hook}}}]}}\n")
    project.write(".cudalint.yaml", "exclude: [vendor]\n")
    project.write("vendor/old.cu", BAD)
    project.write("notes.txt", "not CUDA")
    project.call(*GIT, "init", "-q")
    project.call("pre-commit", "install")

    for name in ["my kërnel.cu", "header.cuh"]:
        project.write(name, BAD)
        project.call(*GIT, "add", "-A")
        refusal = project.call(*GIT, "commit", "-m", "Add a bug", status=1).stderr
        assert f"{name}:8:" in refusal and "old.cu" not in refusal
        project.write(name, GOOD)
        project.call(*GIT, "commit", "-am", "Add it mended")
    assert project.call(*GIT, "rev-list", "--count", "HEAD").stdout == "2\n"
    if hook == "cudalint":
        [worker] = project.parent.glob("pre-commit/*/py_env*/libexec/cudalint/cudalint-worker")
        loaded = re.findall(r"(\S+) => (.*)", project.call("ldd", worker).stdout)
        from_host = {name.partition(".")[0] for name, path in loaded if not path.startswith(str(worker.parent))}
        assert from_host <= {"libc", "libm", "libdl", "librt", "libpthread"}
