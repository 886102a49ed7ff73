"""Suppression comments, as a run applies them. unit/test_suppressions.c has how they are read."""

import pytest
from workspace import BAD, MISSING

LAUNCH = "  reverse<<<1, 64>>>(data);"


@pytest.mark.parametrize("launch, silenced", [
    (f"{LAUNCH} // cudalint: ignore[{MISSING}]", True),
    (f"  // cudalint: ignore[shared-race, dynamic-*] sized by the caller\n{LAUNCH}", True),
    (f"{LAUNCH}\n// cudalint: ignore-file[{MISSING}]", True),
    (f"{LAUNCH} // cudalint: ignore[shared-race]", False),
    (f"  // cudalint: ignore[{MISSING}]\n\n{LAUNCH}", False),
    ("  reverse<<<1, 64>>>(\n      data); // cudalint: ignore", True),
    ("  reverse<<<dim3{1},\n      dim3{64}>>>(\n      data); // cudalint: ignore", True),
    ("  // cudalint: ignore\n  (void)0,\n      reverse<<<1, 64>>>(data);", True),
    (f"{LAUNCH}\n  cudaDeviceSynchronize(); // cudalint: ignore", False),
    (f"  // Never write cudalint: ignore\n{LAUNCH}", False),
    (f"  // old(); // cudalint: ignore\n{LAUNCH}", False),
    (f"#if 0\n// cudalint: ignore-file\n#endif\n{LAUNCH}", False),
    (f"#ifdef UNSET\n// cudalint: ignore-file\n#endif\n{LAUNCH}", False),
    (f"#if 1\n#else\n// cudalint: ignore-file\n#endif\n{LAUNCH}", False),
    (f"#ifndef UNSET\n// cudalint: ignore-file\n#endif\n{LAUNCH}", True),
    (f"#if 0\n#else\n{LAUNCH} // cudalint: ignore\n#endif", True),
])
def test_suppression_comments(project, launch, silenced):
    project.write("a.cu", BAD.replace(LAUNCH, launch))
    assert [rule for _, _, rule in project.found("a.cu")] == ([] if silenced else [MISSING])


def test_a_misspelled_suppression_is_pointed_out(project):
    project.write("a.cu", BAD.replace(LAUNCH, LAUNCH + " // cudalint: ignore[dynamic-shared-mising]"))
    assert f"a.cu:8: unknown rule 'dynamic-shared-mising'; did you mean '{MISSING}'" in project.lint("a.cu", status=1).stderr


def test_unused_suppressions(project):
    comment = f" // cudalint: ignore[{MISSING}, shared-race, unchecked-call]"
    project.write("a.cu", BAD.replace(LAUNCH, LAUNCH + comment))
    assert project.found("a.cu") == []
    [finding] = project.report("a.cu", "--report-unused-suppressions", status=1)["findings"]
    assert (finding["rule"], finding["line"]) == ("unused-suppression", 8) and "shared-race" in finding["message"]


def test_a_mention_is_pointed_out_only_where_it_would_have_silenced(project):
    project.write("a.cu", "// See cudalint: ignore[no-such-rule]\n" + BAD.replace(LAUNCH, LAUNCH + " // old, cudalint: ignore"))
    result = project.lint("--report-unused-suppressions", "a.cu", status=1)
    assert "unused" not in result.stdout
    assert result.stderr.splitlines()[:-1] == [
        "cudalint: note: a.cu:9: this comment silences nothing, as it doesn't open with 'cudalint:'"]


def test_a_comment_for_another_build_is_not_unused(project):
    project.write("a.cu", BAD.replace(LAUNCH, f"#ifdef OTHER\n{LAUNCH} // cudalint: ignore\n#endif"))
    assert project.found("--report-unused-suppressions", "a.cu") == []
