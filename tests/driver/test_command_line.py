"""Which files a command line names, the exit status, and the errors for a wrong call."""

import json
import os
import re

import pytest
from workspace import BAD, DOUBTFUL, GOOD, MISSING, ROOT, SIZED


def test_a_clean_file_prints_only_the_summary(project):
    project.write("a.cu", GOOD)
    result = project.lint("a.cu")
    assert result.stdout == "" and re.fullmatch(r"No findings in 1 file; .*kernel.*\.\n", result.stderr)
    result = project.lint("-q", "a.cu")
    assert (result.stdout, result.stderr) == ("", "")


@pytest.mark.parametrize("text, options, status", [
    (BAD, [], 1), (DOUBTFUL, [], 1), (DOUBTFUL, ["--fail-on", "error"], 0), (BAD, ["--fail-on", "error"], 1),
    (BAD, ["--fail-on", "never"], 0), (BAD, ["missing.cu"], 2)])
def test_exit_status(project, text, options, status):
    project.write("a.cu", text)
    assert project.lint("a.cu", *options, status=status).stdout.startswith("a.cu:")


def test_a_folder_gives_its_cuda_files_in_order(project):
    for name in ["b.cu", "a/z.cuh", "a/y.cu", "c.cpp", ".hidden/x.cu", "out/id.cu", "out/CMakeCache.txt",
                 "in_source/x.cu", "in_source/CMakeCache.txt", "in_source/CMakeLists.txt"]:
        project.write(name, "")
    (project / "a/loop").symlink_to("..")
    assert project.files(".") == ["a/y.cu", "a/z.cuh", "b.cu", "in_source/x.cu"]
    assert project.files("out") == ["out/id.cu"]


def test_an_empty_folder_is_said_to_be_so(project):
    assert "no CUDA files" in project.lint(".").stderr


def test_a_file_named_twice_is_linted_once(project):
    project.write("a.cu", BAD)
    (project / "link.cu").symlink_to("a.cu")
    assert project.found("a.cu", "./a.cu", "link.cu", ".", project / "a.cu") == [("a.cu", 8, MISSING)]


def test_a_finding_in_a_shared_header_is_reported_once_and_in_order(project):
    project.write("lib/k.cuh", BAD.replace("void run", "inline void run"))
    for name in ["z.cu", "m.cu"]:
        project.write(name, f'#include "lib/../lib/k.cuh"\nvoid {name[0]}(int *data) {{ run(data); }}\n')
    project.write("a.cu", DOUBTFUL)
    assert project.found("z.cu", "m.cu", "a.cu") == [("a.cu", 2, "memset-value"), ("lib/k.cuh", 8, MISSING)]


def test_a_name_that_is_not_utf8(project):
    project.write(os.fsdecode(b"caf\xe9.cu"), BAD)
    assert project.found(".") == [("caf\ufffd.cu", 8, MISSING)]
    assert "reverse<<<1, 64>>>" in project.lint(".", status=1).stdout


def test_compiler_flags_follow_two_dashes(project):
    project.write("a.cu", '#include "size.h"\n' + SIZED)
    project.write("my include/size.h", "#define BYTES (UNIT * COUNT)\n")
    flags = ["-I", "my include", "-std=c++20", "-arch=sm_80", "-O3", "-Xptxas", "-v"]
    assert project.found("a.cu", "--", *flags, "-DUNIT=4,COUNT=64") == []
    assert project.found("a.cu", "--", *flags, "-DUNIT=4,COUNT=0") == [("a.cu", 9, MISSING)]


def test_a_partial_file_is_said_on_standard_error(project):
    project.write("a.cu", '#include "absent.h"\n' + GOOD)
    assert re.search(r"a\.cu was only partly linted: .*absent\.h.*-I", project.lint("a.cu").stderr)


def test_standard_input_stands_in_for_the_file(project):
    project.write("src/a.cu", GOOD)
    project.write("src/size.h", "#define BYTES 0\n")
    result = project.lint("--stdin-filename", "src/a.cu", stdin='#include "size.h"\n' + SIZED, status=1)
    assert result.stdout.startswith("src/a.cu:9:") and "<<<1, 64, BYTES>>>" in result.stdout
    assert project.found("-", "--stdin-filename", "unsaved.cu", stdin=BAD) == [("unsaved.cu", 8, MISSING)]


@pytest.mark.parametrize("arguments, complaint", [
    ([], "name a file or folder"),
    (["--wrong", "a.cu"], "--wrong"),
    (["--format", "jsno", "a.cu"], "did you mean 'json'"),
    (["--select", "shared-rase", "a.cu"], "did you mean 'shared-race'"),
    (["--fail-on", "always", "a.cu"], "never, error, warning"),
    (["-j0", "a.cu"], "at least 1"),
    (["-Iinclude", "a.cu"], "after '--'"),
    (["a.cu", "--", "-I"], "needs a value"),
    (["a.cu", "--", "b.cu"], "go before '--'"),
    (["a.cu", "--", "--options-file", "gone.rsp"], "gone.rsp"),
    (["--cuda-path", "nowhere", "a.cu"], "nowhere"),
    (["-p", "nowhere"], "nowhere"),
    (["--config", "gone.yaml", "a.cu"], "gone.yaml"),
    (["--fix", "--diff", "a.cu"], "choose one"),
    (["--fix", "-"], "--diff"),
    (["--write-baseline", "a.cu"], "--baseline FILE"),
    (["--select", "", "a.cu"], "--select is empty"),
    (["--require", "perfect", "a.cu"], "proved"),
    (["--require", "cheked", "a.cu"], "did you mean 'checked'"),
    (["--require", "checked", "nvcc", "-c", "a.cu"], "don't go with a compiler"),
    (["--why", "a.cu"], "FILE:LINE"),
    (["--why", "a.cu:0"], "FILE:LINE"),
    (["--why", "a.cu:10"], "a.cu has no line 10"),
    (["--why", "gone.cu:1", "a.cu"], "cannot read gone.cu: No such file"),
    (["explain"], "usage: cudalint explain RULE"),
    (["explain", "use-after"], "did you mean 'use-after-free'"),
])
def test_a_wrong_call_names_its_cause(project, arguments, complaint):
    project.write("a.cu", GOOD)
    result = project.call(project.executable, *arguments, status=2)
    assert result.stdout == "" and complaint in result.stderr


def test_each_rule_is_listed_and_explained_from_its_page(project):
    listed = [line.split()[0] for line in project.call(project.executable, "rules").stdout.splitlines()]
    assert listed == re.findall(r'^RULE\(\w+, "(.*?)"', (ROOT / "rules/rules.def").read_text(), re.M)
    for rule in listed:
        page = (ROOT / "rules" / f"{rule.replace('-', '_')}.md").read_text()
        assert project.call(project.executable, "explain", rule).stdout == page


def test_version(project):
    assert re.fullmatch(r"cudalint \d+\.\d+\.\d+\n", project.call(project.executable, "--version").stdout)


def test_stats_leave_the_report_alone(project):
    project.write("a.cu", BAD)
    first, second = (project.lint("--stats", "--format", "json", "a.cu", status=1) for _ in range(2))
    assert re.search(r"\d+ ms +\d+ MB +1/1 +complete +a\.cu", first.stderr) and "parse_ms" in first.stderr
    assert "from the cache: 1" in second.stderr
    assert json.loads(first.stdout) == json.loads(second.stdout)


@pytest.mark.parametrize("page", ["docs/usage.md", "packaging/cudalint.1.in", "packaging/cudalint.bash",
                                  "packaging/cudalint.zsh"])
def test_every_option_is_documented_and_completed(project, page):
    options = set(re.findall(r"^ +(?:-\w, )?(--[\w-]+)", project.lint("--help").stdout, re.M))
    text = (ROOT / page).read_text().replace("\\-", "-")
    assert len(options) > 20 and options - set(re.findall(r"--[\w-]+", text)) == set()
