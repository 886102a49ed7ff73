"""The one-line set-ups, on real nvcc, CMake, Make, Ninja and ccache."""

import os
import shutil
from pathlib import Path

import pytest
from workspace import MISSING, SIZED

pytestmark = pytest.mark.skipif(not shutil.which("nvcc"), reason="needs nvcc")

CMAKE_LISTS = """\
cmake_minimum_required(VERSION 3.22)
project(demo CUDA)
add_executable(demo "src/ma ïn.cu")
target_include_directories(demo PRIVATE "my include")
target_compile_definitions(demo PRIVATE UNIT=4)
set_target_properties(demo PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_ARCHITECTURES 80)
"""
SOURCE = "#include <size.h>\n" + SIZED + "int main() {}\n"
ZERO, ENOUGH = "#define BYTES (0 * UNIT)\n", "#define BYTES (64 * UNIT)\n"
STRICT = {"CUDALINT_FAIL_ON": "error"}


@pytest.fixture(autouse=True)
def on_path(project):
    project.usual_options = []
    project.environment["PATH"] = f"{Path(project.executable).parent}:{os.environ['PATH']}"
    project.environment["CCACHE_DIR"] = str(project.parent / "ccache")
    project.write("my include/size.h", ZERO)


def check_life_cycle(project, *build):
    """Findings fail a strict build until they are mended, and only warn in any other."""
    for _ in range(2):
        result = project.call(*build, env=STRICT, status=None)
        assert result.returncode != 0 and MISSING in result.stdout + result.stderr
    result = project.call(*build)
    assert MISSING in result.stdout + result.stderr
    project.write("my include/size.h", ENOUGH)
    result = project.call(*build, env=STRICT)
    assert "cudalint:" not in result.stdout + result.stderr


@pytest.mark.parametrize("generator", ["Unix Makefiles", "Ninja"])
def test_cmake(project, generator):
    project.write("CMakeLists.txt", CMAKE_LISTS)
    project.write("src/ma ïn.cu", SOURCE)
    project.call("cmake", "-B", "build", "-G", generator, "-DCMAKE_CUDA_COMPILER_LAUNCHER=cudalint",
                 "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    assert project.found("-p", "build") == project.found("src") == [("src/ma ïn.cu", 9, MISSING)]
    check_life_cycle(project, "cmake", "--build", "build")
    project.call("build/demo")


def test_make(project):
    project.write("main.cu", SOURCE)
    project.write("Makefile", "demo: main.o\n\t$(NVCC) $^ -o $@\n"
                              "main.o: main.cu my\\ include/size.h\n\t$(NVCC) -I'my include' -DUNIT=4 -c $<\n")
    check_life_cycle(project, "make", "NVCC=cudalint nvcc")
    project.call("./demo")


def test_ccache_still_hits_and_findings_still_show(project):
    project.write("main.cu", SOURCE)
    os.utime(project / "my include/size.h", (1, 1))
    for _ in range(2):
        assert MISSING in project.lint("ccache", "nvcc", "-Imy include", "-DUNIT=4", "-c", "main.cu").stderr
        (project / "main.o").unlink()
    counts = dict(line.split() for line in project.call("ccache", "--print-stats").stdout.splitlines())
    assert (int(counts["direct_cache_hit"]) + int(counts["preprocessed_cache_hit"]), counts["cache_miss"]) == (1, "1")


def test_the_output_is_the_compilers_own(project):
    project.write("main.cu", SOURCE)
    command = ["nvcc", "-Imy include", "-DUNIT=4", "-ptx", "main.cu", "-o"]
    project.call(*command, "plain.ptx")
    project.lint(*command, "wrapped.ptx")
    assert (project / "wrapped.ptx").read_bytes() == (project / "plain.ptx").read_bytes()


@pytest.mark.parametrize("arguments", [[], ["-dc"], ["-cubin", "-odir", "out"], ["-c", "-odir", "out", "-o", "x.o"], ["-lib"]])
def test_a_failed_build_leaves_no_output_however_it_is_named(project, arguments):
    project.write("main.cu", SIZED + "int main() {}\n")
    (project / "out").mkdir()
    before = set(project.folder.rglob("*"))
    assert MISSING in project.lint("nvcc", "-DBYTES=0", "main.cu", *arguments, env=STRICT, status=1).stderr
    assert set(project.folder.rglob("*")) == before


def test_clang(project):
    project.write("main.cu", "#define BYTES COUNT(64, 0)\n" + SIZED)
    result = project.lint("clang++-22", "-DCOUNT(a,b)=a*b", "--cuda-gpu-arch=sm_80", "--cuda-host-only", "-w", "-c", "main.cu")
    assert MISSING in result.stderr and (project / "main.o").exists()
