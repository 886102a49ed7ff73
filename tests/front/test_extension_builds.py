"""The PyTorch that is found in the environment, and the flags that a setup.py states."""

import pytest
from workspace import MISSING, SIZED

PACKAGES = "lib/python3.12/site-packages"
# Has a finding unless PyTorch's headers say that BYTES is 256.
EXTENSION = "#include <torch/extension.h>\n#ifndef BYTES\n#define BYTES 0\n#endif\n" + SIZED


def install(project, prefix, header="#define BYTES 256\n"):
    """A mock of the package, which fails the test if it is imported."""
    package = project.write(f"{prefix}/{PACKAGES}/torch/include/torch/extension.h", header).parents[2]
    (package / "__init__.py").write_text("raise SystemExit('imported')")
    return package


@pytest.fixture(autouse=True)
def shared_cache(project, tmp_path_factory):
    """Saves precompiling the same headers for each test."""
    project.environment["CUDALINT_CACHE_DIR"] = str(tmp_path_factory.getbasetemp() / "extension-cache")


@pytest.fixture
def bare(project):
    """A project on a machine with no PyTorch."""
    for name in ("CUDALINT_TORCH", "VIRTUAL_ENV", "CONDA_PREFIX"):
        project.environment.pop(name, None)
    project.environment["PATH"] = str(project.parent / "tools/bin")
    project.environment["HOME"] = str(project.parent / "home")
    project.write("src/a.cu", EXTENSION)
    return project


def reads_installed_headers(project, *arguments, **env):
    return project.found("src/a.cu", *arguments, env=env) == []


@pytest.mark.parametrize("variable", ["VIRTUAL_ENV", "CONDA_PREFIX"])
def test_the_active_environment_and_each_change_to_it(bare, variable):
    env = {variable: str(bare.parent / "env")}
    assert not reads_installed_headers(bare, **env)
    package = install(bare, "../env")
    assert reads_installed_headers(bare, **env)
    assert not reads_installed_headers(bare)
    (package / "include/torch/extension.h").write_text("#define BYTES 0\n")
    assert not reads_installed_headers(bare, **env)


@pytest.mark.parametrize("prefix", [".venv", "../tools", "../home/.local"])
def test_the_project_s_environment_and_that_of_python_on_the_path(bare, prefix):
    bare.script("../tools/bin/python3", f"echo > '{bare.parent}/ran'")
    install(bare, prefix)
    assert reads_installed_headers(bare)
    assert not (bare.parent / "ran").exists()


def test_the_user_s_choice_comes_first(bare):
    install(bare, ".venv")
    other = install(bare, "../other", "#define BYTES 0\n")
    assert not reads_installed_headers(bare, CUDALINT_TORCH="none")
    assert not reads_installed_headers(bare, CUDALINT_TORCH=str(other))
    assert not reads_installed_headers(bare, "--", "-isystem", str(other / "include"))
    assert "CUDALINT_TORCH is nowhere" in bare.lint("src/a.cu", env={"CUDALINT_TORCH": "nowhere"}, status=2).stderr


@pytest.mark.parametrize("header", ["c10/cuda/CUDAMacros.h", "ATen/cuda/CUDAContext.h"], ids=["cpu-build", "no-toolkit"])
def test_the_stand_in_serves_where_the_installed_headers_would_miss_some(bare, header):
    bare.write(install(bare, ".venv") / "include" / header, "")
    assert not reads_installed_headers(bare)


def test_only_a_file_that_includes_pytorch_sees_its_folder(bare):
    bare.write(install(bare, ".venv") / "include/fp16.h", "#error PyTorch's\n")
    bare.write("include/fp16.h", "#define BYTES 256\n")
    bare.write("src/plain.cu", "#include <fp16.h>\n" + SIZED)
    bare.write("src/common.h", "#include <torch/extension.h>\n")
    bare.write("src/a.cu", '#include "common.h"\n' + SIZED)
    assert bare.found("src/plain.cu", "src/a.cu") == []


def test_a_pytorch_that_needs_cxx20_gets_it(bare):
    bare.write(install(bare, ".venv") / "include/ATen/ATen.h", "#if __cplusplus < 202002L\n#error C++20 or later\n#endif\n")
    bare.write("src/a.cu", EXTENSION + "static_assert(__cplusplus >= 202002L);\n")
    assert reads_installed_headers(bare, "--", "-std=c++17")


def test_the_time_limit_spares_the_parse_of_installed_headers(bare):
    install(bare, ".venv")
    bare.wrap_worker("/bin/sleep 3")
    assert reads_installed_headers(bare, "--timeout", "2")
    assert "time limit" in bare.lint("src/a.cu", "--timeout", "2", env={"CUDALINT_TORCH": "none"}, status=2).stderr


def test_a_handler_in_the_library_s_macro_is_no_gap(bare):
    guarded = "#define GUARDED(call) try { call; } catch (...) { throw; }\n"
    install(bare, ".venv", "#define BYTES 256\n" + guarded)
    bare.write("src/a.cu", EXTENSION + "void entry(int *data) { GUARDED(run(data)) }\n")
    assert "'catch' handler" not in bare.lint("--coverage", "src/a.cu").stdout
    install(bare, ".venv")
    bare.write("src/a.cu", EXTENSION + guarded + "void entry(int *data) { GUARDED(run(data)) }\n")
    assert "'catch' handler" in bare.lint("--coverage", "src/a.cu").stdout


def test_the_stand_in_gets_cxx17(bare):
    assert not reads_installed_headers(bare, "--", "-std=c++14")


SETUP = """\
import os
from torch.utils.cpp_extension import CUDAExtension
open("ran", "w")
here = os.path.dirname(os.path.abspath(__file__))
setup(ext_modules=[
    CUDAExtension("a", ["csrc/a.cu"], include_dirs=[os.path.join(here, "wide")]),
    CUDAExtension("b", ["csrc/b.cu"], define_macros=[("BYTES", "0")]),
    CUDAExtension("c", glob.glob("more/*.cu"), extra_compile_args={"cxx": ["-DBYTES=0"], "nvcc": ["-O3", "-DBYTES=256"]}),
])
"""


@pytest.fixture
def package(project):
    project.write("setup.py", SETUP)
    project.write("wide/sizes.h", "#define BYTES 256\n")
    project.write("narrow/sizes.h", "#define BYTES 0\n")
    project.write("csrc/a.cu", '#include "sizes.h"\n' + SIZED)
    project.write("csrc/b.cu", SIZED)
    project.write("more/c.cu", SIZED)
    return project


def test_each_source_has_the_flags_of_its_extension(package):
    assert [package.found(name) for name in ("csrc/a.cu", "csrc/b.cu", "more/c.cu")] == [[], [("csrc/b.cu", 8, MISSING)], []]
    assert not (package / "ran").exists()


def test_cxx14_s_copies_of_temporaries_hide_nothing(project):
    project.write("a.cu", """struct Shape { int threads; };
        Shape shape(int n) { return Shape{n}; }
        __global__ void fill(int *out) { out[0] = 1; }
        void run(int *out) { Shape s = shape(2048); dim3 block = dim3(s.threads); fill<<<1, block>>>(out); }""")
    results = [project.lint("--coverage", "a.cu", "--", f"-std=c++{year}", status=1).stdout for year in (14, 17)]
    assert results[0] == results[1] and "launch-config" in results[0]


def test_an_edit_of_setup_py_is_noticed(package):
    assert package.found("csrc/b.cu") != []
    package.write("setup.py", SETUP.replace('"0"', '"256"'))
    assert package.found("csrc/b.cu") == []


def test_the_user_s_flags_and_a_database_come_before_setup_py(package):
    assert package.found("csrc/b.cu", "--", "-UBYTES", "-DBYTES=256") == []
    package.database("compile_commands.json", {"more/c.cu": ["nvcc", "-c", "-DBYTES=0"]})
    assert package.found("more/c.cu") == [("more/c.cu", 8, MISSING)]


def test_an_unlisted_source_has_the_nearest_flags_only_if_it_uses_pytorch(package):
    package.write("setup.py", SETUP.replace("*.cu", "c.cu"))
    package.write("more/generated.cu", EXTENSION)
    package.write("more/program.cu", "#ifdef BYTES\n#error\n#endif\n")
    assert package.found("more/generated.cu", "more/program.cu") == []


def test_a_setup_py_with_a_syntax_error_costs_only_its_flags(package):
    package.write("setup.py", SETUP + "def (")
    package.write("csrc/b.cu", "#define BYTES 256\n" + SIZED)
    assert "linting without its flags" in package.lint("csrc/b.cu").stderr


def test_a_call_of_load_gives_its_sources_their_flags(project):
    project.write("model.py", """\
from torch.utils.cpp_extension import load
VERSION, WORDS = 1, 64
load(name="scan", sources=[f"src/scan_{VERSION}.cu"], extra_cuda_cflags=["-Xptxas -O3", f"-DBYTES={4 * WORDS}"])
load("bare", ["src/scan_bare.cu"], [], ["-DBYTES=0"])
raise SystemExit("never run")
""")
    project.write("weights.py", "import torch.utils.cpp_extension, json\njson.load(open('src/other.cu')) +\n")
    for name in ("scan_1", "scan_2", "scan_bare", "other"):
        project.write(f"src/{name}.cu", SIZED)
    report = project.report("src")
    assert [file["file"] for file in report["files"] if file["status"] != "complete"] == ["src/other.cu"]
    assert [(each["file"], each["rule"]) for each in report["findings"]] == [("src/scan_bare.cu", MISSING)]
