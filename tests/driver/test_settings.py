""".cudalint.yaml, the options that override it, suppression comments and baselines."""

import json

import pytest
from workspace import BAD, DOUBTFUL, GOOD, MISSING, SIZED

LAUNCH = "  reverse<<<1, 64>>>(data);"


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
    ("version: 2", "version 1"),
    ("rules: {", "not valid YAML"),
])
def test_wrong_settings_name_their_cause(project, settings, complaint):
    project.write("a.cu", GOOD)
    project.write(".cudalint.yaml", settings)
    assert complaint in project.lint("a.cu", status=2).stderr


@pytest.mark.parametrize("launch, silenced", [
    (f"{LAUNCH} // cudalint: ignore[{MISSING}]", True),
    (f"  // cudalint: ignore[shared-race, dynamic-*] sized by the caller\n{LAUNCH}", True),
    (f"{LAUNCH}\n// cudalint: ignore-file[{MISSING}]", True),
    (f"{LAUNCH} // cudalint: ignore[shared-race]", False),
    (f"  // cudalint: ignore[{MISSING}]\n\n{LAUNCH}", False),
])
def test_suppression_comments(project, launch, silenced):
    project.write("a.cu", BAD.replace(LAUNCH, launch))
    assert rules(project, "a.cu") == ([] if silenced else [MISSING])


def test_a_misspelled_suppression_is_pointed_out(project):
    project.write("a.cu", BAD.replace(LAUNCH, LAUNCH + " // cudalint: ignore[dynamic-shared-mising]"))
    assert f"a.cu:8: unknown rule 'dynamic-shared-mising'; did you mean '{MISSING}'" in project.lint("a.cu", status=1).stderr


def test_unused_suppressions(project):
    comment = f" // cudalint: ignore[{MISSING}, shared-race, unchecked-call]"
    project.write("a.cu", BAD.replace(LAUNCH, LAUNCH + comment))
    assert project.found("a.cu") == []
    [finding] = project.report("a.cu", "--report-unused-suppressions", status=1)["findings"]
    assert (finding["rule"], finding["line"]) == ("unused-suppression", 8) and "shared-race" in finding["message"]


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
