"""What a baseline hides, and what rewriting it keeps."""

import json
import os

import pytest
from workspace import BAD, DOUBTFUL, GOOD, KERNEL, MISSING

LAUNCH = "  reverse<<<1, 64>>>(data);"
FILL = "static __global__ void fill(float *d) { d[threadIdx.x] = 1; }\n"
RACY = KERNEL.replace("extern __shared__ int row[]", "__shared__ int row[64]").replace("__syncthreads();", "")


def overrun(name, threads):
    return f"void {name}() {{\n  float *d; cudaMalloc(&d, 36);\n  fill<<<1, {threads}>>>(d);\n}}\n"


@pytest.fixture
def listed(project):
    """Names a baseline in the settings. Calling it rewrites that, and gives its entries."""
    def rewrite(*arguments, status=0):
        project.lint("--write-baseline", *arguments, status=status)
        return json.loads((project / "old.json").read_text())["baseline"]

    project.write(".cudalint.yaml", "baseline: old.json")
    return rewrite


def new_launches(project, *arguments):
    return [(place["file"], place["line"]) for finding in project.report(*arguments)["findings"]
            for place in finding["related"] if place.get("launch")]


def test_a_baseline_hides_old_findings_wherever_they_move(project):
    project.write("src/a.cu", BAD)
    assert "--write-baseline" in project.lint("src", "--baseline", "old.json", status=2).stderr
    project.lint("src", "--baseline", "old.json", "--write-baseline")
    project.write("src/a.cu", "// moved\n\n" + BAD.replace(LAUNCH, "\treverse <<<1,64>>> (data); // why"))
    assert project.found("a.cu", "--baseline", "../old.json", cwd="src") == []

    project.write("src/a.cu", BAD + f"void again(int *data) {{\n{LAUNCH}\n}}\n")
    project.write("src/copy.cu", BAD)
    project.write(".cudalint.yaml", "baseline: old.json")
    assert project.found(".") == [("src/a.cu", 11, MISSING), ("src/copy.cu", 8, MISSING)]


def test_rewriting_a_baseline_keeps_the_files_not_linted(project):
    for name in ["kept.cu", "mended.cu", "deleted.cu"]:
        project.write(name, BAD)
    project.lint(".", "--baseline", "old.json", "--write-baseline")
    project.write("mended.cu", GOOD)
    (project / "deleted.cu").unlink()
    project.lint("mended.cu", "--baseline", "old.json", "--write-baseline")
    assert [entry["file"] for entry in json.loads((project / "old.json").read_text())["baseline"]] == ["kept.cu"]


def test_rewriting_a_baseline_keeps_other_rules_and_an_includers_own_findings(project):
    project.write("k.cuh", BAD)
    project.write("a.cu", '#include "k.cuh"\n' + DOUBTFUL)
    project.write(".cudalint.yaml", "baseline: old.json")
    project.lint(".", "--write-baseline")
    before = (project / "old.json").read_text()
    for arguments in [["k.cuh"], [".", "--select", MISSING], [".", "--select", "memset-value"]]:
        project.lint(*arguments, "--write-baseline")
        assert (project / "old.json").read_text() == before


def test_another_file_is_never_overwritten_as_a_baseline(project):
    project.write("a.cu", BAD)
    assert "not valid JSON" in project.lint(".", "--write-baseline", "--baseline", "a.cu", status=2).stderr
    assert (project / "a.cu").read_text() == BAD


def test_another_files_launch_of_a_listed_kernel_is_new(project, listed):
    project.write("k.cuh", FILL)
    project.write("a.cu", '#include "k.cuh"\n' + overrun("old", 64))
    listed(".")
    project.write("b.cu", '#include "k.cuh"\n' + overrun("added", 64))
    assert new_launches(project, ".") == new_launches(project, "b.cu") == [("b.cu", 4)]
    assert [entry["via"] for entry in listed("b.cu")] == ["a.cu", "b.cu"]
    assert project.found(".") == []


def test_a_further_launch_in_the_same_file_is_new_and_an_edited_one_is_not(project, listed):
    project.write("a.cu", FILL + overrun("old", 64))
    listed(".")
    project.write("a.cu", FILL + overrun("old", 96))
    assert project.found(".") == []
    project.write("a.cu", FILL + overrun("old", 64) + overrun("added", 128))
    assert new_launches(project, ".") == [("a.cu", 8)]
    project.write("a.cu", FILL + overrun("added", 128) + overrun("old", 64))
    assert new_launches(project, ".") == [("a.cu", 4)]


def test_an_entry_without_a_launch_hides_every_launch(project, listed):
    project.write("k.cuh", FILL)
    for name in ["a", "b"]:
        project.write(f"{name}.cu", '#include "k.cuh"\n' + overrun(name, 64))
    entry = {key: value for key, value in listed(".")[0].items() if not key.startswith("via")}
    project.write("old.json", json.dumps({"version": 1, "baseline": [entry]}))
    result = project.lint(".")
    assert result.stdout == "" and "stale" not in result.stderr
    assert listed("b.cu") == [entry]
    assert [entry["via"] for entry in listed(".")] == ["a.cu", "b.cu"]


def test_a_new_includer_does_not_make_a_headers_own_finding_new(project, listed):
    project.write("k.h", RACY)
    project.write("a.cu", '#include "k.h"\n')
    project.write("other.cu", "")
    [entry] = listed(".")
    project.write("b.cu", '#include "k.h"\n')
    assert project.found(".") == []
    (project / "a.cu").unlink()
    assert listed("other.cu") == [entry]


@pytest.mark.parametrize("text, options, status", [
    ('#include "gone.h"\n' + GOOD, [], 0),
    ("\0", [], 2),
    (BAD, ["--ignore", MISSING], 0),
    (BAD.replace(LAUNCH, f"#ifdef OTHER\n{LAUNCH}\n#endif"), [], 0),
], ids=["partial", "failed", "rule-off", "inactive"])
def test_an_entry_that_could_not_be_found_again_is_kept_and_not_stale(project, listed, text, options, status):
    project.write("a.cu", BAD)
    before = listed("a.cu")
    project.write("a.cu", text)
    assert "stale" not in project.lint("a.cu", *options, status=status).stderr
    assert listed("a.cu", *options, status=status) == before != []


@pytest.mark.parametrize("line, reason, kept", [(8, "dead", True), (3, "dead", False), (3, "not-reached", True)])
def test_so_is_one_that_a_gap_may_hide(project, listed, line, reason, kept):
    path = project.write("a.cu", BAD)
    before = listed("a.cu")
    gap = {"file": str(path), "line": line, "end_line": line, "kernel": None, "reason": reason, "message": ""}
    answer = project.write("../answer.json", json.dumps({"status": "complete", "findings": [], "gaps": [gap]}))
    project.wrap_worker(f'exec cat "{answer}"')
    assert listed("a.cu") == (before if kept else [])


def test_so_is_one_that_takes_two_files_to_see(project, listed):
    project.write("kernel.cu", KERNEL)
    project.write("host.cu", f"__global__ void reverse(int *data);\nvoid run(int *data) {{\n{LAUNCH}\n}}\n")
    assert listed(".") == listed("host.cu") != []
    project.write("kernel.cu", "__global__ void reverse(int *data) {}\n")
    assert listed(".") == []


def test_so_are_those_of_an_excluded_header_and_of_unused_suppressions(project, listed):
    project.write("k.h", RACY)
    project.write("a.cu", '#include "k.h"\nint x; // cudalint: ignore\n')
    before = listed("a.cu", "--report-unused-suppressions")
    assert len(before) == 2 and listed("a.cu", "--exclude", "k.h") == before


def test_names_that_are_not_utf8_come_and_go_as_others_do(project, listed):
    path = project.write(os.fsdecode(b"d\xe9j\xe0/caf\xe9.cu"), BAD)
    project.write("a.cu", GOOD)
    assert listed(".") == listed("a.cu") != []
    assert project.found(".") == []
    path.write_text(GOOD)
    assert listed(".") == []


def test_a_stale_entry_is_mentioned(project, listed):
    for name in ["a.cu", "b.cu"]:
        project.write(name, BAD)
    listed(".")
    project.write("a.cu", GOOD)
    assert f"old.json has 1 stale entry, for {MISSING} in a.cu" in project.lint(".").stderr
    assert "stale" not in project.lint("b.cu").stderr and project.lint("-q", ".").stderr == ""
    assert len(listed(".")) == 1 and "stale" not in project.lint(".").stderr
