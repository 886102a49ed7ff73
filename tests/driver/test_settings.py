""".cudalint.yaml and the options that override it."""

import pytest
from workspace import BAD, DOUBTFUL, GOOD, MISSING, SIZED


def rules(project, *arguments):
    return [rule for _, _, rule in project.found(*arguments)]


@pytest.mark.parametrize("settings, options, expected", [
    ("", [], [MISSING, "memset-value"]),
    ("rules: {memset-value: off}", [], [MISSING]),
    ("rules:\n  '*': off\n  dynamic-*: on", [], [MISSING]),
    ("rules: {memset-value: off}", ["--extend-select", "mem*"], [MISSING, "memset-value"]),
    ("", ["--select", "mem*,shared-race"], ["memset-value"]),
    ("", ["--ignore", "dynamic-*", "--ignore", "memset-value"], []),
    ("", ["--select", "unchecked-call"], ["unchecked-call"]),
])
def test_choosing_rules(project, settings, options, expected):
    project.write("a.cu", BAD + DOUBTFUL)
    project.write(".cudalint.yaml", settings)
    assert rules(project, "a.cu", *options) == expected


def test_a_note_does_not_fail_the_run(project):
    project.write("a.cu", BAD)
    project.write(".cudalint.yaml", f"version: 1\nrules:\n  {MISSING}: note\n")
    assert ": note: " in project.lint("a.cu").stdout.splitlines()[0]


def test_the_nearest_file_holds_and_its_paths_start_from_it(project):
    for name in ["a.cu", "sub/deep/b.cu"]:
        project.write(name, '#include "size.h"\n' + SIZED)
    project.write(".cudalint.yaml", "flags: -I zero")
    project.write("zero/size.h", "#define BYTES 0\n")
    project.write("sub/.cudalint.yaml", "flags: [-Ienough, -DENOUGH=256]")
    project.write("sub/enough/size.h", "#define BYTES ENOUGH\n")
    assert project.found(".") == [("a.cu", 9, MISSING)]
    assert project.found("..", cwd="sub") == [("../a.cu", 9, MISSING)]
    assert project.found("--config", "sub/.cudalint.yaml", ".") == []


def test_exclusions_hold_for_folders_named_files_and_included_headers(project):
    project.write(".cudalint.yaml", "exclude: [third_party, 'src/**/*_gen.cu']")
    project.write("lib/third_party/k.cuh", BAD)
    project.write("src/x/y_gen.cu", BAD)
    project.write("src/a.cu", '#include "../lib/third_party/k.cuh"\n')
    assert project.files(".") == ["src/a.cu"]
    assert project.found("src/a.cu", "src/x/y_gen.cu", "lib/third_party/k.cuh") == []
    assert "excluded" in project.lint("src/a.cu", "--exclude", "a.*").stderr


def test_settings_as_windows_saves_them(project):
    project.write("a.cu", BAD)
    project.write(".cudalint.yaml", b"\xef\xbb\xbf# caf\xe9\r\nrules:\r\n  dynamic-*: off\r\n")
    assert project.found("a.cu") == []


@pytest.mark.parametrize("settings, complaint", [
    ("\nexlude: [a]", ".cudalint.yaml:2: unknown key 'exlude'; did you mean 'exclude'?"),
    ("rules:\n  memset-valeu: off", ":2: unknown rule 'memset-valeu'; did you mean 'memset-value'?"),
    ("rules: {memset-value: warn}", "did you mean 'warning'?"),
    ("rules: [memset-value]", "name: value"),
    ("exclude:\n  - *.cu", "quote a glob"),
    ("exclude: [[a]]", "a single value"),
    ("flags: -D'X", "quote"),
    ("rules:\n\tmemset-value: off", "not tabs"),
    ("require: perfect", "proved"),
    ("thorough: very", "true, false"),
    ("version: 2", "version 1"),
    ("rules: {", "not valid YAML"),
])
def test_wrong_settings_name_their_cause(project, settings, complaint):
    project.write("a.cu", GOOD)
    project.write(".cudalint.yaml", settings)
    assert complaint in project.lint("a.cu", status=2).stderr


@pytest.mark.parametrize("settings, warning", [
    ("version: 1\n---\nflags: -DON", ":2: only the first YAML document"),
    ("version: 1\n---\n---\nflags: [", "only the first YAML document"),
    ("flags: \u2013DON", ":1: '\u2013DON' is not read as a flag: its dash"),
    ("flags: -O3 \u2014std=c++17", "its dash"),
    ("flags: \u201c-DON\u201d", "its quote"),
    ("flags: -DA\u00a0-DB", "no-break space"),
    ("flags: [include]", "'include' is not read as a flag"),
    ("fail-on: never\nfail-on: error", ":2: 'fail-on' is set again"),
    ("rules:\n  shared-race:", "'shared-race' has no level"),
])
def test_settings_that_are_not_used_get_a_warning(project, settings, warning):
    project.write("a.cu", GOOD)
    project.write(".cudalint.yaml", settings)
    assert warning in project.lint("a.cu").stderr


def test_so_do_a_second_settings_file_and_a_pasted_dash_on_the_command_line(project):
    project.write("a.cu", GOOD)
    project.write(".cudalint.yaml", "")
    project.write(".cudalint.yml", "fail-on: never")
    stderr = project.lint("a.cu", "--", "\u2013DON").stderr
    assert ".cudalint.yml is not read" in stderr and "its dash" in stderr


@pytest.mark.parametrize("settings", [
    "null", "baseline: null\nrules: ~\nfail-on: NULL\nversion: Null\nflags: ~\nrequire: !!null x", "exclude: [~, null]",
    "---\nflags: nvcc -I é -Xptxas -v -DA=\u2013 -c a.cu\n...\n---\n# nothing", "flags: [-I, include]", "rules: {mem*: False}"])
def test_settings_that_need_no_remark(project, settings):
    project.write("null/a.cu", BAD)
    project.write(".cudalint.yaml", settings)
    result = project.lint("-q", ".", status=1)
    assert MISSING in result.stdout and result.stderr == ""


def test_a_quoted_null_is_text(project):
    project.write("null/a.cu", BAD)
    project.write(".cudalint.yaml", "exclude: 'null'")
    assert project.files(".") == []
