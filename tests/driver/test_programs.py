"""Which files are joined, and what becomes of a finding that needs several."""

import json
import shutil

import pytest
from workspace import KERNEL, MISSING

LAUNCHER = "__global__ void reverse(int *data);\nvoid run(int *data, int bytes) {\n  reverse<<<1, 64, bytes>>>(data);\n}\n"
RELEASE = "void finish(int *data) { cudaFree(data); }\n"
KEEP = "void finish(int *data) { cudaMemset(data, 0, 4); }\n"
FREES_AGAIN = """\
void finish(int *data);
int main() {
  int *data;
  cudaMalloc(&data, 256);
  finish(data);
  cudaFree(data);
}
"""
TWICE = "use-after-free"
OWN_BUG = "void blur(float *data) { cudaMemset(data, 1.5f, 64); }\n"


def main_with(byte_count):
    return f"void run(int *, int);\nint main() {{ int *data; cudaMalloc(&data, 256); run(data, {byte_count}); }}\n"


def write_three(project, byte_count=0):
    project.write("kernel.cu", KERNEL)
    project.write("launch.cu", LAUNCHER)
    project.write("main.cu", main_with(byte_count))


def gaps_of(report, reason):
    return [(file["file"], gap["line"]) for file in report["files"] for gap in file["gaps"] if gap["reason"] == reason]


def log_workers(project):
    """Gives a function that tells what has been parsed or linked since it was last called."""
    log = project.parent / "log"
    project.wrap_worker(f'case "$*" in *--link*) echo link;; *) basename "$FILE";; esac >> "{log}"')

    def take():
        lines = sorted(log.read_text().split()) if log.exists() else []
        log.unlink(missing_ok=True)
        return lines
    return take


def test_each_file_keeps_its_row_and_its_kernels(project):
    write_three(project)
    report = project.report(".")
    assert [(finding["file"], finding["line"], finding["rule"]) for finding in report["findings"]] == [("launch.cu", 3, MISSING)]
    assert "kernel.cu" in [place["file"] for place in report["findings"][0]["related"]]
    assert {file["file"]: [kernel["name"] for kernel in file["kernels"]] for file in report["files"]} == {
        "kernel.cu": ["reverse"], "launch.cu": [], "main.cu": []}
    assert gaps_of(report, "unknown-kernel") == []


HALVES = {
    "method": ("struct Box { int *data; Box(); void drop(); };", "Box::Box() { cudaMalloc(&data, 4); }\n"
               "void Box::drop() { cudaFree(data); }", "Box box; box.drop(); cudaFree(box.data);"),
    "virtual": ("struct Base { virtual void drop(int *) = 0; };\nBase *make();",
                "namespace { struct Own : Base { void drop(int *data) override { cudaFree(data); } }; }\n"
                "Base *make() { return new Own; }", "int *data; cudaMalloc(&data, 4); make()->drop(data); cudaFree(data);"),
    "override": ("struct Base { virtual void drop(int *) {} };\nstruct Own : Base { void drop(int *) override; };",
                 "void Own::drop(int *data) { cudaFree(data); }",
                 "int *data; cudaMalloc(&data, 4); Own own; Base &base = own; base.drop(data); cudaFree(data);"),
    "global": ("extern int *data;\nvoid drop();", "int *data;\nvoid drop() { cudaFree(data); }",
               "cudaMalloc(&data, 4); drop(); cudaFree(data);"),
    "member": ("struct Pool { static int *data; };\nvoid drop(int *);", "int *Pool::data;\nvoid drop(int *) { cudaFree(Pool::data); }",
               "cudaMalloc(&Pool::data, 4); drop(0); cudaFree(Pool::data);"),
    "table": ("extern void (*const hooks[1])(int *);", "static void drop(int *data) { cudaFree(data); }\n"
              "void (*const hooks[1])(int *) = {drop};", "int *data; cudaMalloc(&data, 4); hooks[0](data); cudaFree(data);"),
    "singleton": ("inline int *&shared() { static int *data; return data; }\nvoid drop();",
                  "void drop() { cudaFree(shared()); }", "cudaMalloc(&shared(), 4); drop(); cudaFree(shared());"),
    "template": ("template <class T> void drop(T *data);", "template <class T> void drop(T *data) { cudaFree(data); }\n"
                 "template void drop<int>(int *);", "int *data; cudaMalloc(&data, 4); drop(data); cudaFree(data);"),
    "extern-c": ('extern "C" { void drop(int *data); }', 'extern "C" {\nvoid drop(int *data) { cudaFree(data); }\n}',
                 "int *data; cudaMalloc(&data, 4); drop(data); cudaFree(data);"),
}


@pytest.mark.parametrize("kind", HALVES)
def test_each_kind_of_name_resolves_from_either_half(project, kind):
    header, library, statements = HALVES[kind]
    project.write(".git/HEAD", "")
    project.write("api.h", header + "\n")
    project.write("library.cu", f'#include "api.h"\n{library}\n')
    project.write("main.cu", f'#include "api.h"\nint main() {{ {statements} }}\n')
    for name in ("main.cu", "library.cu"):
        assert project.found(name) == [("main.cu", 2, TWICE)]


def test_a_caller_that_declares_the_template_itself_is_found(project):
    declaration, library, statements = HALVES["template"]
    project.write(".git/HEAD", "")
    project.write("library.cu", library + "\n")
    project.write("main.cu", f"{declaration}\nint main() {{ {statements} }}\n")
    assert project.found("library.cu") == [("main.cu", 2, TWICE)]


def test_files_of_c_are_not_parsed_for_a_name_of_cxx(project):
    project.write(".git/HEAD", "")
    project.write("library.cu", "void start(int *data);\nvoid finish(int *data) { start(data); cudaFree(data); }\n")
    project.write("user.c", "int count(int finish) { return finish; }\n")
    project.write("rival.c", "void start(int *data) {}\n")
    parsed = log_workers(project)
    project.report("library.cu")
    assert parsed() == ["library.cu"]


def test_a_launch_of_an_instantiation_that_its_own_file_left_out(project):
    launches = "".join(f"  step<{number}><<<1, 32>>>(data, count);\n" for number in range(400))
    project.write("library.cu", "template <int N> __global__ void step(int *data, int count) {\n"
                                "  for (int i = 0; i < count; i++) data[threadIdx.x] += N;\n}\n"
                                f"void run(int *data, int count) {{\n{launches}}}\n")
    project.write("main.cu", main_with(1))
    report = project.report(".")
    assert gaps_of(report, "instantiation-skipped") == [("library.cu", 1)]
    assert report["findings"] == gaps_of(report, "not-joined") == gaps_of(report, "unknown-kernel") == []


def test_files_that_disagree_on_the_parameters_of_a_c_function(project):
    project.write("library.cu", 'extern "C" __global__ void step() {}\nextern "C" void finish(int *a, int *b) { cudaFree(b); }\n')
    project.write("main.cu", 'extern "C" __global__ void step(int *, int *);\nextern "C" void finish(int *);\n'
                             "int main() { int *data; cudaMalloc(&data, 4); step<<<1, 1>>>(data, data); finish(data); }\n")
    report = project.report(".")
    assert gaps_of(report, "not-joined") == gaps_of(report, "unknown-kernel") == []


def test_static_functions_of_one_name_stay_apart(project):
    project.write("main.cu", "static " + KEEP + "void other();\n" + FREES_AGAIN.split("\n", 1)[1].replace("}", "other(); }"))
    project.write("other.cu", "static " + RELEASE + "void other() { finish(nullptr); }\n")
    assert project.found(".") == []


def test_many_mains_share_a_library_and_its_finding_is_shown_once(project):
    project.write("library.cu", KERNEL + "void run(int *data, int bytes) { reverse<<<1, 64, bytes>>>(data); }\n")
    for number, byte_count in enumerate([256, 0, 0]):
        project.write(f"main{number}.cu", main_with(byte_count) + "void init() {}\n")
    assert project.found(".") == [("library.cu", 7, MISSING)]


def test_an_ambiguous_name_is_a_gap(project):
    project.write("main.cu", FREES_AGAIN)
    project.write("one.cu", RELEASE)
    project.write("two.cu", KEEP)
    report = project.report(".")
    assert report["findings"] == []
    assert gaps_of(report, "ambiguous-name") == [("main.cu", 5)]


def test_a_rival_that_was_not_named_makes_a_name_ambiguous_too(project):
    project.write(".git/HEAD", "")
    project.write("main.cu", FREES_AGAIN)
    project.write("one.cu", RELEASE)
    project.write("two.cu", KEEP)
    assert project.found("main.cu", "one.cu") == []


def test_a_file_with_another_main_defines_nothing_for_this_one(project):
    project.write("main.cu", FREES_AGAIN)
    project.write("other.cu", RELEASE + "int main() {}\n")
    assert project.found(".") == []


def test_programs_in_folders_of_their_own_are_told_apart(project):
    for folder, library in (("bad", RELEASE), ("good", KEEP)):
        project.write(f"{folder}/main.cu", FREES_AGAIN)
        project.write(f"{folder}/source/library.cu", library)
    assert project.found(".") == [("bad/main.cu", 6, TWICE)]


def test_the_database_tells_targets_apart(project):
    files = {"a.cu": ("bad", FREES_AGAIN), "b.cu": ("good", FREES_AGAIN), "c.cu": ("bad", RELEASE), "d.cu": ("good", KEEP)}
    for name, (_, text) in files.items():
        project.write(name, text)
    project.database("compile_commands.json", {name: ["nvcc", "-o", f"CMakeFiles/{target}.dir/{name}.o", "-c"]
                                               for name, (target, _) in files.items()})
    assert project.found("-p", ".") == [("a.cu", 6, TWICE)]


@pytest.mark.parametrize("changed", ["kernel.cu", "launch.cu", "main.cu"])
def test_one_changed_file_shows_the_bug_but_not_the_others_own(project, changed):
    write_three(project)
    project.write(".git/HEAD", "")
    other = "main.cu" if changed != "main.cu" else "kernel.cu"
    project.write(other, (project / other).read_text() + OWN_BUG)
    assert project.found(changed) == [("launch.cu", 3, MISSING)]
    assert project.files(changed) == [changed]


def write_with_plain_host_files(project):
    project.write("library.cu", KERNEL + "void run(int *data, int bytes) { reverse<<<1, 64, bytes>>>(data); }\n")
    project.write("middle.cpp", "void run(int *, int);\nextern \"C\" void start(int *data, int bytes) { run(data, bytes); }\n")
    project.write("size.c", "int byte_count(void) { return 0; }\n")
    project.write("main.c", "void start(int *, int);\nint byte_count(void);\nint *data;\n"
                            "int main(void) { start(data + 1, byte_count()); }\n")
    project.write("other.cpp", "int twice(int x) { return 2 * x; }\n")


def test_host_files_that_lead_to_cuda_are_linted_and_no_others(project):
    write_with_plain_host_files(project)
    take = log_workers(project)
    assert project.found(".") == [("library.cu", 7, MISSING)]
    assert take() == ["library.cu", "link", "main.c", "middle.cpp", "size.c"]
    assert sorted(project.files(".")) == ["library.cu", "main.c", "middle.cpp", "size.c"]


@pytest.mark.parametrize("changed", ["library.cu", "middle.cpp", "main.c"])
def test_a_changed_host_file_finds_its_program(project, changed):
    write_with_plain_host_files(project)
    project.write(".git/HEAD", "")
    assert project.found(changed) == [("library.cu", 7, MISSING)]
    assert project.files(changed) == [changed]
    assert project.files("other.cpp") == []


def test_a_changed_host_file_finds_the_cuda_code_that_calls_it(project):
    project.write(".git/HEAD", "")
    project.write("size.cpp", "int byte_count() { return 0; }\n")
    project.write("launch.cu", KERNEL + "int byte_count();\nvoid run(int *data) { reverse<<<1, 64, byte_count()>>>(data); }\n")
    assert project.found("size.cpp") == [("launch.cu", 8, MISSING)]


def test_the_wrapper_finds_the_rest_of_the_program(project):
    write_three(project)
    project.write(".git/HEAD", "")
    nvcc = project.script("nvcc", "exit 0")
    assert MISSING in project.call(project.executable, "--cuda-path", "none", str(nvcc), "-c", "main.cu", status=None).stderr


def test_nothing_is_sought_outside_a_project_or_in_excluded_files(project):
    write_three(project)
    take = log_workers(project)
    assert project.found("launch.cu") == []
    project.write(".cudalint.yaml", "exclude: [main.cu, kernel.cu]\n")
    assert project.found("launch.cu") == []
    assert take() == ["launch.cu"]


def test_a_large_program_is_not_parsed_for_one_changed_file_unless_thorough(project):
    project.write(".git/HEAD", "")
    names = [f"step{number}" for number in range(14)]
    for name in names:
        project.write(f"{name}.cu", f"void {name}() {{ cudaDeviceSynchronize(); }}\n")
    project.write("finish.cu", RELEASE)
    steps = "".join(f"void {name}(); {name}(); " for name in names)
    project.write("main.cu", FREES_AGAIN.replace("int *data;\n", f"int *data; {steps}\n"))
    take = log_workers(project)
    assert project.found("finish.cu") == [("main.cu", 6, TWICE)]
    assert take() == ["finish.cu", "link", "main.cu"]
    assert gaps_of(project.report("main.cu"), "not-joined") != []
    assert gaps_of(project.report("--thorough", "main.cu"), "not-joined") == []


def test_only_what_an_edit_changes_is_done_again(project):
    write_three(project, 256)
    project.write(".git/HEAD", "")
    project.write("unrelated.cu", "static void run() {}\nvoid start() { run(); }\n" + OWN_BUG)
    take = log_workers(project)
    assert project.found("main.cu") == []
    assert take() == ["kernel.cu", "launch.cu", "link", "main.cu"]
    assert project.found("main.cu") == []
    assert take() == []
    project.write("main.cu", main_with(0))
    assert project.found("main.cu") == [("launch.cu", 3, MISSING)]
    assert take() == ["link", "main.cu"]


@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_bytes(path.read_bytes()[:-9]),
                                    lambda path: path.write_bytes(path.read_bytes().replace(b"reverse", b"inverse"))])
def test_damaged_ir_is_rebuilt(project, damage):
    write_three(project, 256)
    assert project.found(".") == []
    modules = list(project.cache.rglob("*.ir"))
    assert len(modules) == 3
    for module in modules:
        assert module.stat().st_mode & 0o077 == 0
        damage(module)
    project.write("main.cu", main_with(0))
    assert project.found(".") == [("launch.cu", 3, MISSING)]


def test_the_cache_changes_nothing(project):
    write_three(project)
    outputs = [project.lint(*options, ".", status=1, env=env).stdout
               for options, env in ((["--no-cache"], {}), ([], {"CUDALINT_CACHE_SIZE": "1"}), ([], {}), ([], {}))]
    assert len(set(outputs)) == 1


def test_a_program_that_fails_leaves_each_file_its_own_findings(project):
    write_three(project)
    project.write("kernel.cu", KERNEL + OWN_BUG)
    project.wrap_worker('case "$*" in *--link*) exit 3;; esac')
    result = project.lint("--format", "json", ".", status=None)
    report = json.loads(result.stdout)
    assert [finding["rule"] for finding in report["findings"]] == ["memset-value"]
    assert len(gaps_of(report, "not-joined")) == 3
    assert "not linted together" in result.stderr


def test_a_caller_that_fails_is_a_gap(project):
    write_three(project)
    project.write(".git/HEAD", "")
    project.wrap_worker('case "$*" in *main.cu*) exit 3;; esac')
    report = json.loads(project.lint("--format", "json", "launch.cu", status=None).stdout)
    assert [gap["message"].split(",")[0] for gap in report["files"][0]["gaps"] if gap["reason"] == "not-joined"] == [
        "main.cu may call into this file"]


def test_each_file_keeps_its_own_default_stream(project):
    project.write("fill.cu", "void fill(int *data) { cudaMemsetAsync(data, 0, 256, 0); }\n")
    project.write("main.cu", "void fill(int *);\nint main() { int *data; cudaMalloc(&data, 256); cudaStream_t other;\n"
                             "cudaStreamCreate(&other); fill(data); cudaMemsetAsync(data, 1, 256, other); }\n")
    for per_thread, rules in (("main.cu", []), ("fill.cu", ["stream-race"])):
        project.database("compile_commands.json", {
            name: ["nvcc", "-c", *["--default-stream", "per-thread"] * (name == per_thread)] for name in ("fill.cu", "main.cu")})
        assert [rule for _, _, rule in project.found(".")] == rules


def test_a_fix_is_made_and_tried_across_files(project):
    project.write("kernel.cu", KERNEL)
    project.write("launch.cu", LAUNCHER.replace(", bytes>>>", ">>>"))
    project.lint("--fix", ".")
    assert "<<<1, 64, " in (project / "launch.cu").read_text()


def test_why_tells_of_the_launch_from_another_file(project):
    write_three(project, 256)
    assert "launch.cu" in project.lint("--why", "kernel.cu:3", ".").stdout


def test_a_baseline_and_a_comment_hide_it_however_it_is_reached(project):
    write_three(project)
    project.write(".git/HEAD", "")
    project.lint("--baseline", "known.json", "--write-baseline", ".")
    for name in (".", "kernel.cu", "launch.cu", "main.cu"):
        assert "stale" not in project.lint("--baseline", "known.json", name).stderr
    project.write("launch.cu", LAUNCHER.replace("(data);", f"(data); // cudalint: ignore[{MISSING}]"))
    for name in (".", "kernel.cu", "launch.cu", "main.cu"):
        project.lint("--report-unused-suppressions", name)


def test_a_run_without_the_other_half_keeps_the_baselines_entry(project):
    project.write("main.cu", FREES_AGAIN)
    project.write("library.cu", RELEASE)
    for name in (".", "main.cu"):
        project.lint("--baseline", "known.json", "--write-baseline", name)
    project.lint("--baseline", "known.json", ".")
    project.write("library.cu", KEEP)
    assert "stale" in project.lint("--baseline", "known.json", ".").stderr


def test_an_inline_function_of_a_named_header_is_linted_though_no_includer_calls_it(project):
    project.write("kernel.cuh", KERNEL + "inline void run(int *data) { reverse<<<1, 64>>>(data); }\n")
    project.write("user.cu", '#include "kernel.cuh"\n')
    assert project.found("kernel.cuh") == project.found(".") == [("kernel.cuh", 7, MISSING)]


@pytest.mark.skipif(not shutil.which("nvcc"), reason="needs nvcc")
def test_the_harness_of_a_kernel_with_device_code_in_another_file_builds(project):
    project.write("slot.cu", "__device__ int &slot(int *data) { return data[threadIdx.x + 1]; }\n")
    project.write("kernel.cu", "__device__ int &slot(int *);\n__global__ void reverse(int *data) { slot(data) = 1; }\n")
    project.write("launch.cu", LAUNCHER)
    project.write("main.cu", main_with(0))
    project.call(project.executable, "confirm", "--emit", "out", "--nvcc", "/nonexistent", ".", status=1)
    [harness] = (project / "out").glob("*-harness.cu")
    project.call("make", "ARCH=sm_80", f"{harness.stem}.flagged", cwd="out")


@pytest.mark.parametrize("definition, rules", [
    ("__managed__ float table[32];", ["out-of-bounds"]), ("float table[32];", []), ("__managed__ float *table;", []),
])
def test_a_variable_of_another_kind_is_not_joined(project, definition, rules):
    project.write("table.cu", definition + "\n")
    project.write("main.cu", "extern __managed__ float table[];\n__global__ void clear(float *data) { data[threadIdx.x] = 0; }\n"
                             "int main() { clear<<<1, 64>>>(table); }\n")
    assert [finding["rule"] for finding in project.report(".")["findings"]] == rules


@pytest.mark.parametrize("declaration, rules", [("extern __constant__ float table[4];", []), ("float table[4];", ["symbol-misuse"])])
def test_a_host_file_cannot_tell_where_a_variable_that_it_only_declares_lives(project, declaration, rules):
    project.write("upload.cpp", f"#include <cuda_runtime.h>\n{declaration}\n"
                                "void upload(const float *values) { cudaMemcpyToSymbol(table, values, sizeof table); }\n")
    assert [finding["rule"] for finding in project.report("upload.cpp")["findings"]] == rules
