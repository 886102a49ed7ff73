"""How the driver shows kernels and gaps, first from answers that are made by hand, and then from real ones."""

import json
import re

import pytest
from workspace import BAD, GOOD, MISSING, ROOT

LINES = "\n" * 30


def kernel(name, line, status, file="a.cu", **fields):
    return {"name": name, "file": file, "line": line, "end_line": line + 4, "status": status, "proved": [], "assumes": [],
            **fields}


def gap(kernel, line, reason="not-reached", file="a.cu", end_line=None):
    return {"file": file, "line": line, "end_line": end_line or line, "kernel": kernel, "reason": reason, "message": "mend it"}


def stage(project, text=LINES, **answers):
    """`answers` maps a file's name, less its .cu, to fields of its worker's answer."""
    for stem, fields in answers.items():
        project.write(f"{stem}.cu", text)
        project.write(f"{stem}.cu.answer", json.dumps({"status": "complete", "findings": [], **fields}))
    project.wrap_worker('echo "$@" > "$FILE.arguments"; exec cat "$FILE.answer"')


MIXED = {"kernels": [kernel("one", 1, "checked", assumes=["'in' holds n floats"]), kernel("two", 10, "partial"),
                     kernel("three", 20, "skipped")],
         "gaps": [gap(None, 28), gap("two", 11, end_line=13), gap("one", 2, "dead")]}


def test_the_summary_counts_and_the_list_names(project):
    stage(project, a=MIXED)
    count = "No findings in 1 file; 1 of 3 kernels checked, 1 partial, 1 skipped, 1 gap in host code"
    assert project.lint("a.cu").stderr == count + " (see --coverage).\n"
    result = project.lint("--coverage", "a.cu")
    assert result.stderr == count + ".\n"
    assert result.stdout.splitlines() == [
        "a.cu:1: kernel 'one': checked",
        "  assumes: 'in' holds n floats",
        "a.cu:2: gap in 'one': mend it [dead]",
        "a.cu:10: kernel 'two': partial",
        "a.cu:11: gap in 'two', to line 13: mend it [not-reached]",
        "a.cu:20: kernel 'three': skipped",
        "a.cu:28: gap in host code: mend it [not-reached]"]
    assert "a.cu:28: gap in host code: mend it [not-reached]" in project.lint("--stats", "a.cu").stderr


def test_json_has_them_and_stays_json(project):
    stage(project, a=MIXED)
    [file] = project.report("--coverage", "a.cu")["files"]
    assert (file["kernels"], file["gaps"]) == (MIXED["kernels"], MIXED["gaps"][::-1])


@pytest.mark.parametrize("first, second, merged", [
    ("checked", "partial", "partial"), ("skipped", "checked", "checked"), ("partial", "skipped", "partial"),
    ("skipped", "skipped", "skipped")])
def test_a_headers_kernel_counts_once(project, first, second, merged):
    def answer(status, own):
        gaps = {"checked": [], "partial": [gap("k", 2, file="k.cuh")], "skipped": [gap("k", 1, "not-instantiated", "k.cuh")]}
        return {"kernels": [kernel("k", 1, status, "k.cuh"), kernel("own", 1, "checked", own)], "gaps": gaps[status],
                "dependencies": ["k.cuh"]}

    project.write("k.cuh", LINES)
    stage(project, '#include "k.cuh"\n', a=answer(first, "a.cu"), b=answer(second, "b.cu"))
    assert f"{2 + (merged == 'checked')} of 3 kernels checked" in project.lint(".").stderr
    for paths in [["."], ["k.cuh"]]:
        header = project.report(*paths)["files"][-1]
        assert header["kernels"] == [kernel("k", 1, merged, "k.cuh")]
        assert header["gaps"] == answer(merged, "")["gaps"]


def test_excluded_code_is_left_out(project):
    stage(project, a={"kernels": [kernel("k", 1, "partial", "vendor/k.h")],
                      "gaps": [gap("k", 2), gap(None, 9, file="vendor/k.h")]})
    assert "no kernels seen." in project.lint("--require", "checked", "--exclude", "vendor", "a.cu").stderr


@pytest.mark.parametrize("answer, status", [
    ({"kernels": [kernel("k", 1, "checked")], "gaps": [gap("k", 2, "dead"), gap(None, 9, "inactive")]}, 0),
    ({}, 0),
    ({"kernels": [kernel("k", 1, "partial")], "gaps": [gap("k", 2)]}, 1),
    ({"kernels": [kernel("k", 1, "skipped")]}, 1),
    ({"kernels": [kernel("k", 1, "checked")], "gaps": [gap(None, 9)]}, 1),
    ({"status": "partial"}, 1),
    ({"status": "failed"}, 2),
])
def test_require_checked(project, answer, status):
    stage(project, a=answer)
    stderr = project.lint("-q", "--require", "checked", "--fail-on", "never", "a.cu", status=status).stderr
    assert ("'require checked' is not met" in stderr) == (status != 0)
    assert ("[not-reached]" in stderr) == (status == 1 and "gaps" in answer)


def test_settings_hold_for_their_own_folder(project):
    stage(project, **{"a": MIXED, "strict/b": {"kernels": [kernel("k", 1, "skipped", "strict/b.cu")]}})
    project.write("strict/.cudalint.yaml", "require: checked\nthorough: true")
    assert "is not met: 0 of 1 kernel checked, 1 skipped\n" in project.lint(".", status=1).stderr
    project.lint("--require", "none", ".")
    assert ["--thorough" in (project / name).read_text() for name in ["a.cu.arguments", "strict/b.cu.arguments"]] == [False, True]
    project.lint("--thorough", "a.cu")
    assert "--thorough" in (project / "a.cu.arguments").read_text()


def test_files_not_linted_in_full_do_not_look_checked(project):
    stage(project, a={"status": "partial", "kernels": [kernel("k", 1, "checked")]})
    result = project.lint("--coverage", "a.cu", "gone.cu", status=2)
    assert result.stdout == "a.cu:1: kernel 'k': checked, as far as its file was linted\n"
    assert result.stderr.splitlines()[-1] == ("No findings in 2 files; 1 file only partly linted, 1 file not linted; "
                                              "0 of 1 kernel checked, 1 in a partly linted file.")


def test_why_joins_what_the_files_know(project):
    stage(project, a={"why": ["it ran"]}, b={"why": ["it ran too"]}, c={"why": []})
    assert project.lint("--why", "a.cu:3").stdout == "a.cu:3: it ran\n"
    assert project.report("--why", "a.cu:3", ".")["why"] == ["it ran", "through b.cu: it ran too"]
    assert "knows nothing of this line" in project.lint("--why", "c.cu:3").stdout


def test_why_says_what_hid_a_finding(project):
    project.write("a.cu", BAD)
    assert "is switched off" in project.lint("--why", "a.cu:8", "--ignore", MISSING).stdout
    assert "the baseline hides it" in project.lint("--why", "a.cu:8", "--baseline", "b.json", "--write-baseline").stdout
    project.write("a.cu", BAD + "// cudalint: ignore-file")
    assert f"a.cu:8: {MISSING} finds a fault here, but an ignore comment hides it" in project.lint("--why", "a.cu:8").stdout


def test_a_plain_program_is_checked(project):
    project.write("a.cu", GOOD)
    assert project.lint("--require", "checked", "a.cu").stderr == "No findings in 1 file; 1 of 1 kernel checked.\n"
    assert "a.cu:3: it ran in 'reverse'" in project.lint("--why", "a.cu:3").stdout


def test_a_template_is_checked_once_any_file_instantiates_it(project):
    project.write("k.cuh", "namespace lib {\ntemplate <class T>\n__global__ void fill(T *d) {\n  d[threadIdx.x] = 1;\n}\n}\n")
    project.write("a.cu", '#include "k.cuh"\n')
    project.write("b.cu", '#include "k.cuh"\nvoid run(int *d) { lib::fill<<<1, 32>>>(d); }\n')
    assert "[not-instantiated]" in project.lint("--require", "checked", "a.cu", status=1).stderr
    assert project.lint("--require", "checked", ".").stderr == "No findings in 3 files; 1 of 1 kernel checked.\n"
    assert "k.cuh:4: through b.cu: it ran in" in project.lint("--why", "k.cuh:4").stdout


def test_a_call_out_of_sight_leaves_a_kernel_partial(project):
    project.write("a.cu", "__device__ void work(int *d);\n__global__ void k(int *d) {\n  work(d);\n}\n")
    [file] = project.report("--require", "checked", "a.cu", status=1)["files"]
    assert [kernel["status"] for kernel in file["kernels"]] == ["partial"]
    assert [(gap["file"], gap["line"], gap["kernel"], gap["reason"]) for gap in file["gaps"]] == [("a.cu", 3, "k", "unknown-call")]


def test_code_that_is_switched_off_is_named(project):
    project.write("a.cu", f"#ifdef FAST\n{BAD}#endif\n#if 0\nint unused;\n#endif\n")
    assert "no kernels seen (see --coverage)" in project.lint("--require", "checked", "a.cu").stderr
    assert "'#ifdef FAST' is off" in project.lint("--why", "a.cu:4").stdout
    assert "the preprocessor drops this line" in project.lint("--why", "a.cu:12").stdout


def test_every_reason_is_documented():
    reasons = re.findall(r'^GAP\(\w+, "(.*?)"', (ROOT / "analyzer/coverage/gaps.def").read_text(), re.M)
    table = (ROOT / "docs/coverage.md").read_text().partition("| Reason |")[2]
    assert re.findall(r"^\| `(.*?)`", table, re.M) == reasons != []


def test_coverage_prints_the_contract_and_require_proved_names_the_obstacle(project):
    project.write("a.cu", GOOD)
    listed = project.lint("--coverage", "--require", "proved", "a.cu").stdout.splitlines()
    assert listed[1] == "  proved: bounds, barriers, races"
    assert re.fullmatch(r"  needs blockDim.x == 64, .*, and at least 256 bytes of dynamic shared memory", listed[2])

    project.write("a.cu", "__global__ void k(int *out, const int *at) {\n  out[at[threadIdx.x]] = 1;\n}\n")
    obstacle = "a.cu:2: races not proved for 'k': two threads are not shown to keep apart in 'out'"
    project.lint("--require", "checked", "a.cu")
    assert obstacle in project.lint("--require", "proved", "a.cu", status=1).stderr
    assert "the proof of races for 'k' stops here" in project.lint("--thorough", "--why", "a.cu:2").stdout
    project.write(".cudalint.yaml", "require: proved\n")
    assert "'require proved' is not met: 1 of 1 kernel checked, 1 not proved" in project.lint("a.cu", status=1).stderr


def test_only_the_worker_loads_the_solver(project):
    assert "z3" not in project.call("ldd", project.executable).stdout
