"""The output formats, colour, and the progress line."""

import json
import os
import pty
import re
from pathlib import Path

import jsonschema
import pytest
from workspace import BAD, DOUBTFUL, MISSING, staged_finding


def on_terminal(project, *arguments, **environment):
    reader, writer = pty.openpty()
    process = project.start(project.command(*arguments), stdout=writer, stderr=writer, env={"TERM": "xterm", **environment})
    os.close(writer)
    output = b""
    try:
        while chunk := os.read(reader, 4096):
            output += chunk
    except OSError:  # How a terminal says that its other end has closed.
        pass
    os.close(reader)
    process.wait()
    return output.decode()


def test_text_shows_both_places_and_what_to_write(project):
    project.write("a.cu", BAD)
    result = project.lint("a.cu", status=1)
    assert re.fullmatch(
        rf"a\.cu:8:\d+: error: .* \[{MISSING}\]\n"
        r"    8 \|   reverse<<<1, 64>>>\(data\);\n      \| +\^~+\n"
        r"(a\.cu:\d+:\d+: note: .*\n +\d+ \| .*\n      \| +\^~*\n)+"
        r"help: .*\n", result.stdout)
    assert re.fullmatch(r"1 error in 1 file; .*kernel.*; 1 fixable with --fix\.\n", result.stderr)
    assert project.lint("-q", "a.cu", status=1).stderr == ""


@pytest.mark.parametrize("before, shown, cells", [
    (b"\t", "    ", 4), ("/*é世*/".encode(), "/*é世*/", 7), (b"/*\xe9*/", "/*\ufffd*/", 5), (b"/*\x1b[2J*/", "/*<U+001B>[2J*/", 15),
    ("/*\u202e\u2066\x9b*/".encode(), "/*<U+202E><U+2066><U+009B>*/", 28),
    (b"x" * 5000, "..." + "x" * 60, 63)], ids=["tab", "wide", "latin1", "escape", "bidi", "long"])
def test_the_mark_stands_under_its_place(project, before, shown, cells):
    project.stage_findings(staged_finding(project.write("a.cu", before + b"bug;\r\n"), 1, len(before) + 1))
    assert project.lint("a.cu", status=1).stdout.split("\n")[1:3] == [f"    1 | {shown}bug;", f"      | {' ' * cells}^~~"]


def test_concise_is_one_line_a_finding(project):
    project.write("a.cu", BAD + DOUBTFUL)
    assert re.fullmatch(rf"a\.cu:8:\d+: error: .* \[{MISSING}\]\na\.cu:11:\d+: warning: .* \[memset-value\]\n",
                        project.lint("--format", "concise", "a.cu", status=1).stdout)


def test_colour_only_on_a_terminal_or_when_asked(project):
    project.write("a.cu", BAD)
    assert "\033[1;31merror" in on_terminal(project, "a.cu")
    assert "\033[1" not in on_terminal(project, "a.cu", NO_COLOR="1")
    assert "\033[1" not in on_terminal(project, "a.cu", "--color", "never")
    assert "\033[1;31merror" in project.lint("a.cu", "--color", "always", status=1).stdout


def test_a_long_run_shows_progress_on_a_terminal_and_clears_it(project):
    project.write("a.cu", "")
    project.wrap_worker("sleep 1")
    assert re.fullmatch(r"(\rLinting: [01] of 1 files done\033\[K)+\r\033\[KNo findings in 1 file; no kernels seen\.\r\n",
                        on_terminal(project, "a.cu"))
    assert project.lint("--no-cache", "a.cu").stderr == "No findings in 1 file; no kernels seen.\n"


def test_json_has_the_promised_fields(project):
    project.write("a.cu", BAD)
    report = project.report("a.cu", "gone.cu", status=2)
    [finding] = report["findings"]
    assert report["version"] == 1 and finding["witness"]
    assert {"rule", "severity", "message", "file", "line", "column", "help", "fix", "fingerprint"} <= finding.keys()
    assert {"file", "line", "column", "message"} <= finding["related"][0].keys()
    assert [[kernel["name"] for kernel in file.pop("kernels")] for file in report["files"]] == [["reverse"], []]
    assert all(isinstance(file.pop("gaps"), list) for file in report["files"])
    assert report["files"] == [
        {"file": "a.cu", "status": "complete", "reason": "", "kernels_seen": 1, "kernels_analysed": 1},
        {"file": "gone.cu", "status": "failed", "reason": "No such file or directory", "kernels_seen": 0,
         "kernels_analysed": 0}]


def sarif_of(project, text):
    project.write("a b#é.cu", text)
    return json.loads(project.lint("--format", "sarif", "a b#é.cu", "gone.cu", status=2).stdout)


def test_sarif_has_locations_rules_and_lasting_fingerprints(project):
    twice = BAD + "void again(int *data) {\n  reverse<<<1, 64>>>(data);\n}\n"
    [run] = sarif_of(project, twice)["runs"]
    first, second = run["results"]
    assert run["tool"]["driver"]["rules"][first["ruleIndex"]]["id"] == first["ruleId"] == MISSING
    place = first["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"] == "a%20b%23%C3%A9.cu" and place["region"]["startLine"] == 8
    assert run["originalUriBaseIds"][place["artifactLocation"]["uriBaseId"]]["uri"] == project.folder.as_uri() + "/"
    assert first["relatedLocations"][0]["message"]["text"] and first["fixes"]
    assert not run["invocations"][0]["executionSuccessful"]
    assert first["partialFingerprints"] != second["partialFingerprints"]
    moved = sarif_of(project, "\n\n" + twice)["runs"][0]["results"]
    assert [result["partialFingerprints"] for result in moved] == [first["partialFingerprints"], second["partialFingerprints"]]


@pytest.mark.skipif("SARIF_SCHEMA" not in os.environ, reason="run by scripts/test, which installs the schema")
def test_sarif_is_valid(project):
    schema = json.loads(Path(os.environ["SARIF_SCHEMA"]).read_text())
    for text in ["", b"// caf\xe9\n" + (BAD + DOUBTFUL).encode()]:
        jsonschema.validate(sarif_of(project, text), schema, format_checker=jsonschema.FormatChecker())


def test_sarif_doubles_braces_and_describes_each_rule(project):
    project.stage_findings(staged_finding(project.write("a b#é.cu", ""), 1, 1, message="dim3{1} a[i](0)", help="{}"))
    [run] = sarif_of(project, "bug")["runs"]
    assert run["results"][0]["message"]["text"] == "dim3{{1}} a[i\\](0)\nhelp: {{}}"
    for rule in run["tool"]["driver"]["rules"]:
        texts = [rule[key]["text"] for key in ["shortDescription", "fullDescription", "help"]]
        assert all(0 < len(text) <= 1024 for text in texts)
        assert not re.search("[{}]", re.sub("{{|}}", "", " ".join([*texts, rule["help"]["markdown"]])))


@pytest.mark.parametrize("form", ["text", "concise", "github"])
def test_names_and_messages_cannot_steer_the_display(project, form):
    path = project.write("a\x1b[2J\u202e\x85.cu", "bug\n")
    project.stage_findings(staged_finding(path, 1, 1, message="x\u2067\x07y", help="\u200f"))
    result = project.lint("--format", form, "--stats", ".", "gone\n\u202d.cu", status=2)
    assert "a<U+001B>[2J<U+202E><U+0085>.cu" in result.stdout and "x<U+2067><U+0007>y" in result.stdout
    assert "gone<U+000A><U+202D>.cu" in result.stderr
    assert (result.stdout + result.stderr).replace("\n", "").isprintable()


def test_sarif_counts_columns_in_characters(project):
    project.stage_findings(staged_finding(project.write("a b#é.cu", ""), 1, 8))
    region = sarif_of(project, "/*世*/bug")["runs"][0]["results"][0]["locations"][0]["physicalLocation"]["region"]
    assert (region["startColumn"], region["endColumn"]) == (6, 9)


def test_github_commands_keep_text_as_text(project):
    path = project.write("src/a,b.cu", "bug\n")
    project.stage_findings(staged_finding(path, 1, 1, message="100%\n::error::x", severity="note", help="mend it"))
    result = project.lint("--format", "github", ".", cwd="src", env={"GITHUB_WORKSPACE": str(project.folder)})
    assert result.stdout == (f"::notice file=src/a%2Cb.cu,line=1,col=1,endColumn=4,title={MISSING}"
                             "::100%25%0A::error::x%0Ahelp: mend it\n")
