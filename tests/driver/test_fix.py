"""--fix and --diff."""

import json
import os
import random
import shutil

import pytest
from workspace import BAD, DOUBTFUL, KERNEL, staged_finding


def stage_once(project, *findings):
    """The worker answers with these for the text as it is, and with none for the mended text."""
    answer = project.write("../answer.json", json.dumps({"status": "complete", "findings": findings}))
    project.wrap_worker(f"""cat "{answer}"; echo '{{"status": "complete"}}' > "{answer}"; exit""")


def test_the_fixed_file_lints_clean_and_the_rest_is_reported(project):
    path = project.write("a.cu", BAD + DOUBTFUL)
    result = project.lint("--fix", "--format", "concise", "a.cu", status=1)
    assert "1 fixed" in result.stderr and [line.split()[-1] for line in result.stdout.splitlines()] == ["[memset-value]"]
    assert "<<<1, 64, " in path.read_text()


@pytest.mark.skipif(not shutil.which("nvcc"), reason="needs nvcc")
def test_the_fixed_file_compiles(project):
    path = project.write("a.cu", BAD)
    project.lint("--fix", "a.cu")
    assert path.read_text() != BAD
    project.call("nvcc", "-c", "a.cu")


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_only_the_edited_bytes_change(project, line_end):
    def dress(text):
        return b"\xef\xbb\xbf" + text.replace(b"  reverse<", b"/* caf\xe9 */ reverse<").rstrip().replace(b"\n", line_end)

    plain = project.write("plain.cu", BAD)
    dressed = project.write("real/dressed.cu", dress(BAD.encode()))
    dressed.chmod(0o675)
    if os.geteuid() == 0:
        os.chown(dressed, 1234, 4321)
    before = dressed.stat()
    (project / "link.cu").symlink_to(dressed)
    project.lint("--fix", "plain.cu", "link.cu")
    assert dressed.read_bytes() == dress(plain.read_bytes()) != dress(BAD.encode())
    after = dressed.stat()
    assert (after.st_mode, after.st_uid, after.st_gid) == (before.st_mode, before.st_uid, before.st_gid)
    assert (project / "link.cu").is_symlink() and os.listdir(project / "real") == ["dressed.cu"]


def test_a_fix_on_the_line_of_a_byte_order_mark(project):
    one_line = BAD.replace("\n", " ").encode()
    plain, marked = project.write("plain.cu", one_line), project.write("marked.cu", b"\xef\xbb\xbf" + one_line)
    project.lint("--fix", ".")
    assert marked.read_bytes() == b"\xef\xbb\xbf" + plain.read_bytes()


@pytest.mark.parametrize("text", [
    KERNEL + "#define RUN(data) reverse<<<1, 64>>>(data)\nvoid run(int *data) { RUN(data); }\n",
    BAD + "// cudalint: ignore-file\n"], ids=["macro", "suppressed"])
def test_what_must_not_be_fixed(project, text):
    path = project.write("a.cu", text)
    project.lint("--fix", "a.cu", status=0 if "ignore" in text else 1)
    assert path.read_text() == text


def test_a_read_only_file_is_left_alone(project):
    path = project.write("a.cu", BAD)
    path.chmod(0o444)
    assert "a.cu was not fixed" in project.lint("--fix", "a.cu", status=2).stderr
    assert path.read_text() == BAD


def test_a_file_saved_during_the_lint_is_left_alone(project):
    path = project.write("a.cu", BAD)
    project.wrap_worker('sleep 0.05; echo "// saved" >> "$FILE"')
    assert "changed while" in project.lint("--fix", "a.cu", status=2).stderr
    assert path.read_text().startswith(BAD + "// saved\n")


def test_the_diff_is_what_fix_would_do(project):
    patched, fixed = project.write("a b.cu", BAD), project.write("fixed.cu", BAD)
    diff = project.lint("--diff", "a b.cu", status=1).stdout
    assert patched.read_text() == BAD
    project.call("git", "apply", stdin=diff)
    project.lint("--fix", "fixed.cu")
    assert patched.read_text() == fixed.read_text() != BAD


def test_overlapping_fixes_are_not_mixed(project):
    path = project.write("a.cu", "abcdef\n")
    stage_once(project, staged_finding(path, 1, 1, (1, 1, 1, 4, "X")),
               staged_finding(path, 1, 2, (1, 6, 1, 7, "Y"), (1, 3, 1, 5, "Z")))
    assert project.lint("--diff", "a.cu", status=1).stdout.endswith("-abcdef\n+Xdef\n")


@pytest.mark.parametrize("seed", range(20))
def test_patch_accepts_any_set_of_edits(project, seed):
    rng = random.Random(seed)
    line_end, last_end = rng.choice(["\n", "\r\n"]), rng.choice([True, False])
    lines = [f"line {number}" for number in range(1, 31)]
    path = project.write("a b.cu", line_end.join(lines) + line_end * last_end)
    findings = []
    for number in rng.sample(range(1, 31), rng.randint(1, 12)):
        text = rng.choice(["", "row", "two\nrows"])
        findings.append(staged_finding(path, number, 1, (number, 1, number, 5, text)))
        lines[number - 1] = text.replace("\n", line_end) + lines[number - 1][4:]
    stage_once(project, *findings)
    diff = project.lint("--diff", "a b.cu", status=1, encoding=None).stdout
    assert project.call("patch", "-p1", "--binary", "--fuzz=0", stdin=diff, encoding=None).stdout.count(b"\n") == 1
    assert path.read_bytes().decode() == line_end.join(lines) + line_end * last_end


@pytest.mark.parametrize("name", ["a\tb.cu", 'a "b".cu', "a\\b.cu", "é.cu", "a\nb.cu"])
@pytest.mark.parametrize("tool", [["git", "apply"], ["patch", "-p1", "-f"]], ids=["git", "patch"])
def test_the_diff_quotes_an_odd_name(project, name, tool):
    path = project.write(name, BAD)
    project.call(*tool, stdin=project.lint("--diff", ".", status=1).stdout)
    assert "64 * sizeof(int)" in path.read_text()


LIBRARY = KERNEL + "inline void run(int *data) { reverse<<<1, 64>>>(data); }\n"
USER = '#include "lib.cuh"\nvoid use(int *data) { run(data); }\n'


@pytest.mark.parametrize("marker", [".git/HEAD", ".cudalint.yaml"])
def test_each_changed_file_is_named(project, marker):
    project.write(marker, "")
    header = project.write("include/lib.cuh", LIBRARY)
    project.write("src/a.cu", USER)
    project.write("src/b.cu", BAD)
    said = project.lint("--fix", "-q", "a.cu", "b.cu", "--", "-I../include", cwd="src").stderr
    assert f"fixed 1 finding in {header}" in said and "fixed 1 finding in b.cu" in said


@pytest.mark.parametrize("folder, marks", [("../outside", [".git/HEAD"]), ("../outside", []),
                                           ("module", [".git/HEAD", "module/.git"])])
def test_a_header_outside_the_project_is_left_alone(project, folder, marks):
    header = project.write(f"{folder}/lib.cuh", LIBRARY)
    for mark in marks:
        project.write(mark, "")
    project.write("a.cu", USER)
    assert project.lint("--diff", "a.cu", "--", "-I", folder, status=1).stdout == ""
    assert "outside the project" in project.lint("--fix", "a.cu", "--", "-I", folder, status=1).stderr
    assert header.read_text() == LIBRARY


def test_a_link_does_not_lead_a_fix_out_of_the_project(project):
    outside = project.write("../outside/a.cu", BAD)
    (project / "a.cu").symlink_to(outside)
    assert "outside the project" in project.lint("--fix", ".", status=1).stderr
    assert outside.read_text() == BAD


@pytest.mark.parametrize("option", ["--fix", "--diff"])
def test_a_fix_that_adds_a_finding_is_dropped_and_the_others_are_made(project, option):
    # Once the kernel has its memory, its race shows.
    racy = ("__global__ void shift(int *d) { extern __shared__ int s[]; s[threadIdx.x] = 1; d[threadIdx.x] = s[63 - threadIdx.x]; }\n"
            "void go(int *d) { shift<<<1, 64>>>(d); }\n")
    path = project.write("a.cu", BAD + racy + BAD.replace("reverse", "again").replace("run", "rerun"))
    result = project.lint(option, "a.cu", status=1)
    text = result.stdout if option == "--diff" else path.read_text()
    assert "a.cu:11 is not fixed: a.cu would then have shared-race" in result.stderr
    assert text.count("64 * sizeof(int)") == 2 and "shift<<<1, 64," not in text


def test_a_fix_that_leaves_its_finding_is_dropped(project):
    path = project.write("a.cu", "abcdef\n")
    project.stage_findings(staged_finding(path, 1, 1, (1, 4, 1, 5, "X")))
    assert "the finding would remain" in project.lint("--fix", "a.cu", status=1).stderr
    assert path.read_text() == "abcdef\n"


def test_a_fix_must_also_suit_an_includer_that_was_not_named(project):
    text = (KERNEL.replace("int row", "word row") + "#ifdef HIDE\n#define word undeclared\n#endif\n"
            "inline void run(int *data) { reverse<<<1, 64>>>(data); }\n")
    header = project.write("lib.cuh", "typedef int word;\n" + text)
    before = header.read_text()
    project.write("a.cu", USER)
    other = project.write("b.cu", "#define HIDE\n" + USER)
    assert "b.cu could then not be linted in full" in project.lint("--fix", "a.cu", status=1).stderr
    assert header.read_text() == before
    other.write_text(USER)
    project.lint("--fix", "a.cu")
    assert "64 * sizeof(word)" in header.read_text()


def test_the_diff_of_standard_input(project):
    assert "64 * sizeof(int)" in project.lint("--diff", "--stdin-filename", "a.cu", "-", stdin=BAD, status=1).stdout
