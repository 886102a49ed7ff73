"""A project that is linted with no flags: its database and headers are found, and advice names the real cause."""

import re

import pytest

from workspace import BAD, GOOD, MISSING, SIZED

FOUND = [("src/a.cu", 9, MISSING)]


def sized(project, include='#include "sizes.h"'):
    project.write("src/a.cu", f"{include}\n{SIZED}")


def only_file(project, *arguments, **options):
    (file,) = project.report(*arguments, **options)["files"]
    return file


@pytest.mark.parametrize("include, header", [
    ('"sizes.h"', "lib/include/sizes.h"), ("<lib/sizes.h>", "deep/in/the/tree/lib/sizes.h"),
    ('"../common/sizes.h"', "lib/common/sizes.h"), ("<Sizes>", "lib/Sizes"), ('"src/sizes.h"', "src/sizes.h"),
])
@pytest.mark.parametrize("cache", [[], ["--no-cache"]])
def test_the_one_header_that_fits_is_taken(project, include, header, cache):
    sized(project, f"#include {include}")
    project.write(header, "#define BYTES 0\n")
    project.write("other/not_sizes.h", "#define BYTES 256\n")
    assert project.found(*cache, "src") == FOUND
    assert f"'{include[1:-1]}' is {header}" in project.lint("--stats", *cache, "src", status=1).stderr


@pytest.mark.parametrize("text", ['#if 1\n#include "sizes.h"\n#endif', '#define NAME "sizes.h"\n#include NAME\n'])
def test_an_include_that_only_the_preprocessor_can_judge(project, text):
    sized(project, text)
    project.write("lib/sizes.h", "#define BYTES 0\n")
    assert project.found("src") == [("src/a.cu", 11, MISSING)]


def test_a_long_chain_of_headers_is_found_together(project):
    sized(project, '#include "h0.h"')
    for i in range(20):
        project.write(f"lib{i}/h{i}.h", f'#if 1\n#include "h{i + 1}.h"\n#endif\n')
    project.write("last/h20.h", "#define BYTES 0\n")
    assert project.found("src") == FOUND


def test_a_found_header_is_the_users_code(project):
    project.write("lib/run.cuh", BAD.replace("void run", "void run_in_header"))
    project.write("src/a.cu", '#include "run.cuh"\n')
    assert project.found("src") == [("lib/run.cuh", 8, MISSING)]


def test_a_header_is_linted_through_a_file_that_needs_the_tree_to_reach_it(project):
    (project / ".git").mkdir()
    project.write("lib/run.cuh", SIZED)
    project.write("src/a.cu", '#define BYTES 0\n#include "run.cuh"\n')
    assert only_file(project, "lib/run.cuh")["linted_through"] == ["src/a.cu"]


def test_the_tree_is_the_repository_wherever_the_run_starts(project):
    (project / ".git").mkdir()
    sized(project)
    project.write("lib/sizes.h", "#define BYTES 0\n")
    project.write("../neighbour/sizes.h", "#define BYTES 256\n")
    assert project.found("a.cu", cwd="src") == [("a.cu", 9, MISSING)]
    assert len(project.found("my prøject/src/a.cu", cwd="..")) == 1


def test_several_that_fit_are_named_and_none_is_taken(project):
    sized(project)
    project.write("src/small/sizes.h", "#define BYTES 0\n")
    project.write("far/large/sizes.h", "#define BYTES 256\n")
    result = project.lint("src", status=2)
    assert "far/large/sizes.h, src/small/sizes.h" in result.stderr and result.stdout == ""


def test_a_folder_that_another_header_needs_settles_the_choice(project):
    project.write("src/a.cu", '#include "sizes.h"\n#include "one.h"\n' + SIZED)
    project.write("one/one.h", "")
    project.write("one/sizes.h", "#define BYTES 0\n")
    project.write("two/sizes.h", "#define BYTES 256\n")
    assert project.found("src") == [("src/a.cu", 10, MISSING)]
    project.write("src/a.cu", '#include "sizes.h"\n#ifdef OFF\n#include "one.h"\n#endif\n' + SIZED)
    assert only_file(project, "src")["status"] == "partial"


def test_copies_that_are_not_the_projects_do_not_compete(project):
    sized(project)
    project.write("lib/sizes.h", "#define BYTES 0\n")
    for marker in ("build/CMakeCache.txt", "env/pyvenv.cfg", ".old/x"):
        project.write(marker, "").with_name("sizes.h").write_text("#define BYTES 256\n")
    (project / "src/linked").mkdir()
    (project / "src/linked/sizes.h").symlink_to("../../lib/sizes.h")
    assert project.found("src") == FOUND


def test_the_tree_never_takes_the_place_of_another_header(project):
    project.write("src/a.cu", '#include "sizes.h"\n#include <stdint.h>\n#include <vector>\n#include <sys/time.h>\n'
                  '#if __has_include("local.h")\n#include "local.h"\n#endif\n' + SIZED)
    project.write("lib/sizes.h", "#define BYTES 256\n")
    for name in ("stdint.h", "vector", "sys/time.h", "local.h"):
        project.write(f"lib/{name}", "#error not this one\n")
    assert project.found("src") == []


def test_a_wrapper_is_not_the_header_that_it_wraps(project):
    project.write("src/a.cu", "#include <absent.h>\n" + GOOD)
    project.write("wrappers/absent.h", "#pragma once\n#include <absent.h>\n")
    assert "'absent.h' not found" in only_file(project, "src")["reason"]


def test_the_cache_sees_candidates_come_and_go(project):
    def state():
        report = project.report("src")
        assert report == project.report("--no-cache", "src")
        return report["files"][0]["status"], len(report["findings"])

    sized(project)
    assert state() == ("partial", 0)
    first = project.write("x/y/z/first/sizes.h", "#define BYTES 0\n")
    assert state() == ("complete", 1)
    assert "from the cache: 1" in project.lint("--stats", "src", status=1).stderr
    project.write("x/y/z/second/sizes.h", "#define BYTES 256\n")
    assert state() == ("partial", 0)
    first.unlink()
    assert state() == ("complete", 0)


def test_a_files_own_command_is_not_second_guessed(project):
    sized(project)
    project.write("lib/sizes.h", "#define BYTES 0\n")
    project.database("compile_commands.json", {"src/a.cu": ["nvcc", "-Igenerated"]})
    assert only_file(project, "src")["reason"].endswith("add -- -I lib")


@pytest.mark.parametrize("folder", ["cmake-build-debug", "build/Release", "out/build/x64", "_build", "gpu"])
def test_a_database_is_found_in_any_build_tree(project, folder):
    project.write("src/a.cu", "\n" + SIZED)
    project.database(f"{folder}/compile_commands.json", {"src/a.cu": ["nvcc", "-DBYTES=0"]})
    project.write("gpu/CMakeCache.txt", "")
    project.database("examples/compile_commands.json", {"src/a.cu": ["nvcc", "-DBYTES=256"]})
    assert project.found(".") == FOUND


def test_files_with_one_cause_share_their_advice(project):
    for i in range(6):
        project.write(f"m{i}.cu", "\n" * i + "#include <absent/mpi.h>\n" + GOOD)
    project.write("other.cu", '#include "gone.h"\n')
    lines = project.lint("-q", ".").stderr.splitlines()
    assert len(lines) == 2 and "m0.cu, m1.cu, m2.cu and 3 more" in lines[0] and "gone.h" in lines[1]
    assert all("mpi.h" in file["reason"] for file in project.report(".")["files"][:6])


@pytest.mark.parametrize("guarded", [
    "#ifdef GPU\n#define BYTES 256\n#endif", "#if defined(GPU) || defined(OTHER)\nconst int BYTES = 256;\n#endif",
    '#if GPU // on the device\n#include "sizes.h"\n#endif',
])
def test_advice_names_the_macro_that_guards_a_declaration(project, guarded):
    project.write("sizes.h", "#define BYTES 256\n")
    project.write("all.h", f"#ifdef TRACE\nint traced = 2 * BYTES;\n#endif\n{guarded}\n")
    project.write("a.cu", '#include "all.h"\n' + SIZED)
    assert only_file(project, "a.cu")["reason"].endswith("all.h declares it only if GPU is defined, so add -- -DGPU")
    assert project.found("a.cu", "--", "-DGPU") == []


def test_advice_is_not_misled_by_a_library_or_a_port(project):
    project.write("a.cu", "#include <GL/absent.h>\nint mode = GL_TRIANGLES;\n#ifdef USE_HIP\n#define BYTES 256\n#endif\n" + SIZED)
    assert only_file(project, "a.cu")["reason"].endswith("-DBYTES=VALUE; header 'GL/absent.h' is missing too")
    assert "install OpenGL's headers" in only_file(project, "a.cu", "--", "-DBYTES=256")["reason"]


def test_advice_names_the_template_of_a_generated_header(project):
    project.write("src/a.cu", '#include "app/config.h"\n')
    assert "-I DIR" in only_file(project, "src")["reason"]
    project.write("cmake/config.h.in", "")
    assert "the build makes it from cmake/config.h.in" in only_file(project, "src")["reason"]


def test_a_missing_library_costs_only_the_code_that_uses_it(project):
    project.write("a.cu", "#include <GL/absent.h>\n" + BAD.replace("(int *data) {\n  reverse", """(int *data) {
  GLuint buffer; glGenBuffers(1, &buffer); reverse"""))
    result = project.lint("a.cu", status=1)
    assert MISSING in result.stdout and re.search("warning: .*install OpenGL's headers", result.stderr)


@pytest.mark.parametrize("member", [
    "Comm comm;", "Window *window = nullptr;", "cv::Mat image;", "std::vector<Handle> handles;", "const Id a[2] = {}, b{};",
])
def test_a_class_outlives_a_member_from_a_missing_library(project, member):
    project.write("a.cu", f"""#include <absent.h>
#include <vector>
__global__ void fill(int *d) {{ d[threadIdx.x] = 1; }}
class Solver {{
  private: {member} int *d;
  public:
  Solver() {{ cudaMalloc(&d, 16); }}
  void run() {{ fill<<<1, 64>>>(d); }}
}};
int main() {{ Solver solver; solver.run(); }}
""")
    report = project.report("a.cu", status=1)
    assert [finding["rule"] for finding in report["findings"]] == ["out-of-bounds"]
    assert report["files"][0]["status"] == "partial"


def test_no_size_is_made_up_for_a_struct_of_numbers(project):
    project.write("a.cu", """#include <absent.h>
struct Vertex { Real x, y; int id; };
__global__ void number(Vertex *v) { v[threadIdx.x].id = 1; }
int main() { Vertex *v; cudaMalloc(&v, 64 * 12); number<<<1, 64>>>(v); }
""")
    assert project.report("a.cu")["findings"] == []


def test_a_type_is_not_given_up_while_the_tree_may_have_it(project):
    project.write("lib/sizes.h", "typedef int Size;\n")
    project.write("a.cu", '#if 1\n#include "sizes.h"\n#endif\nstruct Plan { Size bytes; int *p; };\n'
                  + SIZED.replace("BYTES", "Plan{0, data}.bytes"))
    assert project.found("a.cu") == [("a.cu", 12, MISSING)]


def test_a_source_that_is_meant_to_be_included_is_linted_through_its_includer(project):
    (project / ".git").mkdir()
    project.write("part.cu", SIZED)
    project.write("whole.cu", '#define BYTES 0\n#include "part.cu"\n')
    assert project.found(".") == project.found("part.cu") == [("part.cu", 8, MISSING)]


def test_confirm_gives_the_compiler_the_folder_of_a_found_header(project):
    project.write("src/a.cu", '#include "sizes.h"\n__global__ void fill(int *d) { d[threadIdx.x] = 1; }\n'
                  "int main() { int *d; cudaMalloc(&d, BYTES); fill<<<1, 64>>>(d); cudaFree(d); }\n")
    project.write("lib/sizes.h", "#define BYTES 16\n")
    project.call(project.executable, "confirm", *project.usual_options, "--emit", "programs", "src", status=None)
    assert f"-I{project / 'lib'}" in (project / "programs/Makefile").read_text()
