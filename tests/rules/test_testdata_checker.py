"""The checker of testdata/ must notice what it is there for, and every rule must have its tests and its page."""

import pytest
from batch_lint import ROOT, TESTDATA, Result
from check_testdata import faults, read_marks, read_rules

RULES = read_rules()


@pytest.fixture
def judge(tmp_path):
    def run(name, text, *reports, status="complete", reason=""):
        """Each report is (rule, severity, line, related lines...). Gives the faults as (line, kind)."""
        path = tmp_path.resolve() / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        findings = []
        for rule, severity, *lines in reports:
            own, *related = [{"file": str(path), "line": line} for line in lines]
            findings.append({"rule": rule, "severity": severity, "message": "", "related": related, **own})
        return [(line, fault.split(":")[0]) for line, fault in faults(path, Result(status, reason, findings), RULES)]

    return run


def test_one_marked_line_is_enough_also_as_a_related_location(judge):
    text = "// expect: shared-race\n// expect: shared-race\n"
    assert judge("shared-race/a.cu", text, ("shared-race", "warning", 9, 2)) == []


def test_each_numbered_bug_needs_its_own_finding(judge):
    text = "// expect: shared-race\n// expect: shared-race #2\n"
    assert judge("shared-race/a.cu", text, ("shared-race", "warning", 1)) == [(2, "missed")]


def test_overruns_stand_for_one_another_only_in_programs(judge):
    text, report = "// expect: out-of-bounds\n", ("allocation-too-small", "error", 1)
    assert judge("programs/a.bad.cu", text, report) == []
    assert judge("out-of-bounds/a.cu", text, report) == [(1, "missed"), (1, "false alarm")]


def test_a_tolerated_finding_is_optional(judge):
    text = "// tolerate: warp-mask\n"
    assert judge("programs/a.good.cu", text) == []
    assert judge("programs/a.good.cu", text, ("warp-mask", "warning", 1)) == []


@pytest.mark.parametrize("rule, severity", [("unchecked-call", "warning"), ("index-overflow", "note")])
def test_notes_and_optional_rules_count_only_in_their_own_folder(judge, rule, severity):
    assert judge("warp-mask/a.good.cu", "", (rule, severity, 3)) == []
    assert judge(f"{rule}/a.good.cu", "", (rule, severity, 3)) == [(3, "false alarm")]


def test_a_good_file_must_be_complete(judge):
    assert judge("warp-mask/a.good.cu", "", status="partial") == [(1, "partial")]


def test_without_the_toolkit_only_false_alarms_count(judge):
    partial = {"status": "partial", "reason": "header 'cub/cub.cuh' not found"}
    assert judge("warp-mask/a.cu", "// expect: warp-mask\n", **partial) == []
    assert judge("warp-mask/a.good.cu", "", ("warp-mask", "warning", 2), **partial) == [(2, "false alarm")]


@pytest.mark.parametrize("rule", RULES)
def test_rule_has_a_page_and_as_many_tests_of_silence_as_of_firing(rule):
    page = f"rules/{rule.replace('-', '_')}.md"
    assert (ROOT / page).read_text().startswith(f"# {rule}\n\n")
    assert f"(../{page})" in (ROOT / "docs/rules.md").read_text()

    fires = {
        path: any(mark[:2] == ("expect", rule) for mark in read_marks(path)) for path in (TESTDATA / rule).glob("*.cu")
    }
    assert 0 < sum(fires.values()) <= len(fires) / 2
    assert not [path for path in fires if fires[path] and path.name.endswith(".good.cu")]
