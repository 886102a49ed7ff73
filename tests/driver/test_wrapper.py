"""The compiler wrapper around a stand-in for nvcc that shows what reached it. tools/ has the real one."""

import os
import signal

import pytest
from workspace import BAD, DOUBTFUL, GOOD, MISSING, SIZED, is_running, wait_until

WRITES_OBJECT = "echo object > a.o"


def test_arguments_streams_and_status_pass_through(project):
    project.write("a.cu", GOOD)
    project.script("nvcc", 'printf "[%s]" "$@"; cat; echo complaint >&2; exit 7')
    arguments = ["-c", "a.cu", "", "-DX=a b", "--", "--fix", "-j", "é$*"]
    result = project.lint("./nvcc", *arguments, stdin="input", status=7)
    assert (result.stdout, result.stderr) == ("".join(f"[{word}]" for word in arguments) + "input", "complaint\n")


def test_findings_follow_the_compilers_output_and_do_not_fail_the_build(project):
    project.write("a.cu", SIZED)
    project.script("nvcc", f"sleep 1; echo compiled >&2; {WRITES_OBJECT}")
    result = project.lint("./nvcc", "-c", "a.cu", env={"NVCC_APPEND_FLAGS": "-DBYTES=0"})
    assert result.stdout == "" and result.stderr.startswith("compiled\na.cu:8:") and (project / "a.o").exists()


def test_the_lint_runs_while_the_compiler_does(project):
    project.write("a.cu", BAD)
    project.script("nvcc", "touch compiling; until [ -e linting ]; do sleep 0.01; done")
    project.wrap_worker("until [ -e compiling ]; do sleep 0.01; done; touch linting")
    assert MISSING in project.lint("./nvcc", "-c", "a.cu").stderr


@pytest.mark.parametrize("arguments", [["--version"], ["a.o", "-o", "app"], ["-dlink", "a.o"], ["-E", "a.cu"],
                                       ["-M", "a.cu"], ["--dryrun", "-c", "a.cu"], ["-c", "host.cpp"]])
def test_calls_that_compile_no_cuda_become_the_compiler(project, arguments):
    project.write("a.cu", BAD)
    project.script("nvcc", "echo $$")
    run = project.start(project.command("./nvcc", *arguments))
    assert run.communicate() == (f"{run.pid}\n", "")


@pytest.mark.parametrize("text, options, environment, settings, fails", [
    (BAD, ["--fail-on", "error"], {}, "", True),
    (DOUBTFUL, ["--fail-on=error"], {}, "", False),
    (DOUBTFUL, [], {"CUDALINT_FAIL_ON": "warning"}, "", True),
    (BAD, [], {}, "fail-on: error", True),
    (BAD, [], {"CUDALINT_FAIL_ON": "never"}, "fail-on: error", False),
    (BAD, ["--fail-on", "error"], {}, "exclude: a.cu", False),
])
def test_fail_on_removes_the_object(project, text, options, environment, settings, fails):
    project.write("a.cu", text)
    project.write(".cudalint.yaml", settings)
    project.script("nvcc", WRITES_OBJECT)
    project.lint(*options, "./nvcc", "-c", "a.cu", env=environment, status=int(fails))
    assert (project / "a.o").exists() != fails


def test_only_what_this_call_wrote_is_removed(project):
    project.write("a.cu", BAD)
    old = project.write("a.o", "from a call just before")
    project.script("nvcc", "")
    project.lint("--fail-on", "error", "./nvcc", "-c", "a.cu", status=1)
    assert old.exists()

    (project / "link.o").symlink_to("a.o")
    project.script("nvcc", "echo object > link.o")
    project.lint("--fail-on", "error", "./nvcc", "-c", "a.cu", "-o", "link.o", status=1)
    assert (project / "link.o").is_symlink() and not old.exists()

    project.script("nvcc", "echo text")
    with (project / "log").open("w") as log:
        project.lint("--fail-on", "error", "./nvcc", "-ptx", "a.cu", "-o", "/dev/stdout", stdout=log, status=1)
    assert (project / "log").read_text() == "text\n"


@pytest.mark.parametrize("arguments, remark", [(["-x", "cu", "-c", "-"], "standard input"),
                                               (["-optf", "gone.rsp"], "gone.rsp")])
def test_what_cannot_be_linted_is_named_and_still_compiled(project, arguments, remark):
    project.script("nvcc", WRITES_OBJECT)
    assert remark in project.lint("./nvcc", *arguments).stderr and (project / "a.o").exists()


def test_a_wrong_variable_or_a_folder_of_its_name_does_not_stop_the_compiler(project):
    project.write("a.cu", BAD)
    project.script("bin/nvcc", WRITES_OBJECT)
    (project / "nvcc").mkdir()
    environment = {"CUDALINT_FAIL_ON": "errors", "PATH": f"{project / 'bin'}:{os.environ['PATH']}"}
    assert "CUDALINT_FAIL_ON" in project.lint("nvcc", "-c", "a.cu", env=environment).stderr
    assert (project / "a.o").exists()


def test_a_finding_is_shown_when_the_compile_fails(project):
    project.write("a.cu", BAD + "int broken = ;\n")
    project.script("nvcc", "exit 3")
    stderr = project.lint("--fail-on", "error", "./nvcc", "-c", "a.cu", status=3).stderr
    assert MISSING in stderr and "partly" not in stderr


@pytest.mark.parametrize("fate, settings, remark", [
    ("kill -SEGV $$", "", "crashed"), ("kill -KILL $PPID", "", "cut short"), ("", "rulez: {}", "unknown key")])
def test_trouble_in_the_linter_never_breaks_the_build(project, fate, settings, remark):
    project.write("a.cu", BAD)
    project.write(".cudalint.yaml", settings)
    project.script("nvcc", WRITES_OBJECT)
    project.wrap_worker(fate)
    assert remark in project.lint("--fail-on", "warning", "./nvcc", "-c", "a.cu").stderr
    assert (project / "a.o").exists()


def test_a_missing_compiler(project):
    project.write("a.cu", GOOD)
    assert "cannot run ./nvcc" in project.lint("./nvcc", "-c", "a.cu", status=127).stderr


def test_the_compilers_signal_is_the_wrappers(project):
    project.write("a.cu", GOOD)
    project.script("nvcc", "kill -HUP $$")
    project.lint("./nvcc", "-c", "a.cu", status=-signal.SIGHUP)


@pytest.mark.parametrize("number, status", [(signal.SIGTERM, 9), (signal.SIGKILL, -signal.SIGKILL)])
def test_a_signal_to_the_wrapper_reaches_the_compiler(project, number, status):
    project.write("a.cu", GOOD)
    project.script("nvcc", "trap 'exit 9' TERM; echo $$ > started; mv started pid; while :; do sleep 0.01; done")
    run = project.start(project.command("./nvcc", "-c", "a.cu"))
    wait_until((project / "pid").exists)
    os.kill(run.pid, number)
    run.communicate()
    assert run.returncode == status
    wait_until(lambda: not is_running(int((project / "pid").read_text())))
