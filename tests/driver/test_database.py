"""Flags from compile_commands.json, and headers linted through the files that include them."""

import json

import pytest
from workspace import BAD, DOUBTFUL, KERNEL, MISSING, SIZED

TEMPLATE = """\
template <class T> __global__ void spread(T *data) {
  extern __shared__ int row[];
  row[threadIdx.x] = data[threadIdx.x];
}
template <class T> void run(T *data) {
  spread<<<1, 64>>>(data);
}
"""
USER = '#include "k.cuh"\nvoid use(int *data) { run(data); }\n'


def test_with_no_files_every_cuda_entry_is_linted(project):
    for name in ["a.cu", "b.cu", "c.cpp"]:
        project.write(name, SIZED)
    project.write("host.cpp", "int main() {}\n")
    project.database("out/compile_commands.json", {
        "a.cu": ["nvcc", "-DBYTES=0", "-c"], "b.cu": ["ccache", "nvcc", "-DX,BYTES=256", "-c"],
        "c.cpp": ["clang++", "-x", "cuda", "-DBYTES=0", "-c"], "host.cpp": ["g++", "-c"]})
    assert project.files("-p", "out") == ["a.cu", "b.cu", "c.cpp"]
    assert project.found("-p", "out") == [("a.cu", 8, MISSING), ("c.cpp", 8, MISSING)]


def test_whatever_is_compiled_as_cuda_is_linted_also_through_its_folder(project):
    for name in ["a.hip", "b.cpp", "UPPER.CU"]:
        project.write(name, BAD)
    project.write("host.cpp", "int main() {}\n")
    project.write("cuda.rsp", "-x cu")
    project.database("compile_commands.json", {
        "a.hip": ["nvcc", "-x", "cu"], "b.cpp": ["nvcc", "-optf", "cuda.rsp"], "host.cpp": ["nvcc", "-c"]})
    assert project.files("-p", ".") == ["a.hip", "b.cpp"]
    assert sorted(project.files(".")) == ["UPPER.CU", "a.hip", "b.cpp"]
    (project / "cuda.rsp").unlink()
    assert "cuda.rsp" in project.lint("-p", ".", status=2).stderr


def test_a_missing_database_names_the_remedy(project):
    assert "CMAKE_EXPORT_COMPILE_COMMANDS" in project.lint("-p", ".", status=2).stderr


@pytest.mark.parametrize("place", ["compile_commands.json", "build/compile_commands.json"])
def test_the_database_is_found_from_the_file(project, place):
    project.write("src/deep/a.cu", SIZED)
    project.database(place, {"src/deep/a.cu": ["nvcc", "-DBYTES=0"]})
    assert project.found("deep/a.cu", cwd="src") == [("deep/a.cu", 8, MISSING)]
    assert project.found("src", "--", "-UBYTES", "-DBYTES=256") == []


def test_a_command_line_with_an_options_file(project):
    project.write("a.cu", "#include <size.h>\n" + SIZED)
    project.write("my include/size.h", "#define BYTES ZERO\n")
    project.write("build/includes.rsp", '-I"../my include"\n')
    command = "nvcc -forward-unknown-to-host-compiler --options-file includes.rsp '-DZERO=(1 - 1)' -x cu -c ../a.cu"
    entry = {"directory": str(project / "build"), "file": "../a.cu", "command": command}
    project.write("build/compile_commands.json", json.dumps([entry]))
    assert project.found("a.cu") == [("a.cu", 9, MISSING)]
    (project / "build/includes.rsp").unlink()
    assert "includes.rsp" in project.lint("a.cu", status=2).stderr


def test_a_broken_database_is_an_error_only_if_it_was_asked_for(project):
    project.write("a.cu", BAD)
    project.write("compile_commands.json", '[\n{"file": ')
    assert "compile_commands.json:2: not valid JSON" in project.lint("-p", ".", status=2).stderr
    assert "linting without it" in project.lint("a.cu", status=1).stderr


def test_a_file_with_no_entry_takes_the_flags_of_the_nearest(project):
    for name in ["far/a.cu", "near/b.cu", "near/k.cuh"]:
        project.write(name, SIZED)
    project.database("compile_commands.json", {"far/a.cu": ["nvcc", "-DBYTES=256"], "near/b.cu": ["nvcc", "-DBYTES=0"]})
    assert project.found("near/k.cuh") == [("near/k.cuh", 8, MISSING)]


def test_a_header_is_linted_through_an_entry_that_includes_it(project):
    project.write("include/k.cuh", TEMPLATE)
    project.write("src/use.cu", USER + DOUBTFUL)
    project.database("build/compile_commands.json", {"src/use.cu": ["nvcc", "-Iinclude"]})
    assert project.found("include/k.cuh") == [("include/k.cuh", 6, MISSING)]
    [file] = project.report("include/k.cuh")["files"]
    assert (file["file"], file["linted_through"]) == ("include/k.cuh", ["src/use.cu"])


def test_an_includer_is_found_in_the_repository_without_a_database(project):
    project.write(".git/HEAD", "")
    project.write("lib/k.cuh", TEMPLATE)
    project.write("lib/all.h", '#include "k.cuh"\n')
    project.write("app/idle.cu", '#include "../lib/k.cuh"\n')
    project.write("app/use.cu", USER.replace("k.cuh", "../lib/all.h"))
    assert project.found("lib/k.cuh") == [("lib/k.cuh", 6, MISSING)]


def test_a_wrong_launch_of_the_headers_kernel_is_reported(project):
    project.write("k.cuh", KERNEL)
    project.write("use.cu", BAD.replace(KERNEL, '#include "k.cuh"\n'))
    assert project.found("k.cuh") == [("use.cu", 3, MISSING)]


def test_a_kernel_and_its_launch_in_two_files_are_joined_also_from_the_cache(project):
    project.write("kernel.cu", KERNEL)
    project.write("app/launch.cu", BAD.replace(KERNEL, "__global__ void reverse(int *data);\n"))
    assert project.found("app") == []
    for _ in range(2):
        [finding] = project.report("kernel.cu", "app")["findings"]
        assert (finding["file"], finding["rule"], finding["related"][0]["file"]) == ("app/launch.cu", MISSING, "kernel.cu")
    project.write("app/.cudalint.yaml", f"rules: {{{MISSING}: off}}")
    assert project.found("kernel.cu", "app") == []


def test_a_header_whose_include_is_switched_off_is_linted_alone(project):
    project.write("k.cuh", BAD)
    project.write("use.cu", '#if 0\n#include "k.cuh"\n#endif\n')
    assert project.found("k.cuh") == project.found(".") == [("k.cuh", 8, MISSING)]


def test_a_header_that_needs_its_includer_is_complete_in_a_folder(project):
    project.write("k.cuh", SIZED)
    project.write("use.cu", '#define BYTES 256\n#include "k.cuh"\n')
    assert project.found(".") == []


def test_templates_that_nothing_instantiates_are_said_to_be_skipped(project):
    project.write("k.cuh", TEMPLATE)
    assert "skipped" in project.lint("k.cuh").stderr
