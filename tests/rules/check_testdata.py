#!/usr/bin/env python3
"""Checks cudalint against the expectations in testdata/, whose README gives their format."""

import argparse
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from batch_lint import ROOT, TESTDATA, Result, lint, places_in, sources_of

MARK = re.compile(r"// (expect|tolerate): ([\w-]+)(?: (#\d+))?")
OVERRUNS = {"out-of-bounds", "allocation-too-small", "dynamic-shared-too-small"}


def read_rules() -> dict[str, bool]:
    """Each rule's name, and whether it is on by default."""
    rows = re.findall(r'^RULE\(\w+, "([\w-]+)", \w+, (\w+)\)', (ROOT / "rules/rules.def").read_text(), re.MULTILINE)
    return {name: on == "true" for name, on in rows}


def read_marks(path: Path) -> dict[tuple[str, str, str], set[tuple[Path, int]]]:
    """The marked lines, by (expect or tolerate, rule, bug's number)."""
    marks = defaultdict(set)
    for source in sources_of(path):
        for number, line in enumerate(source.read_text().splitlines(), 1):
            for mark in MARK.findall(line):
                marks[mark].add((source, number))
    return marks


def meets(finding: dict, path: Path, rule: str, lines: set[tuple[Path, int]]) -> bool:
    interchangeable = path.parent.name == "programs" and {finding["rule"], rule} <= OVERRUNS
    same_rule = finding["rule"] == rule or interchangeable
    return same_rule and any((Path(at["file"]).resolve(), at["line"]) in lines for at in places_in(finding, path))


def lacks_toolkit(result: Result) -> bool:
    """The file needs a library that comes only with the CUDA toolkit, so its bugs may be out of sight."""
    return result.status == "partial" and bool(re.search(r"header '(thrust|cub|cuda)/.*' not found", result.reason))


def faults(path: Path, result: Result, rules: dict[str, bool]) -> Iterator[tuple[int, str]]:
    """Each way in which the result differs from what the file expects, with a line to look at."""
    folder, is_good = path.parent.name, path.name.endswith((".good.cu", ".good"))
    excused = lacks_toolkit(result)
    if result.status == "failed" or (is_good and result.status != "complete" and not excused):
        yield 1, f"{result.status}: {result.reason}"

    marks = read_marks(path)
    findings = [finding for finding in result.findings if rules[finding["rule"]] or finding["rule"] == folder]
    for (kind, rule, bug), lines in marks.items():
        if kind == "expect" and not excused and not any(meets(finding, path, rule, lines) for finding in findings):
            yield min(lines)[1], f"missed: {rule} {bug}".rstrip()

    for finding in findings:
        counts = finding["severity"] != "note" or (is_good and finding["rule"] == folder)
        if counts and not any(meets(finding, path, rule, lines) for (_, rule, _), lines in marks.items()):
            yield places_in(finding, path)[0]["line"], f"false alarm: {finding['message']} [{finding['rule']}]"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cudalint", help="the executable to test")
    parser.add_argument("filters", nargs="*", help="take only the files whose path contains one of these")
    parser.add_argument("--cuda-path", help="passed on; 'none' tests the built-in declarations")
    parser.add_argument("-j", "--jobs", help="passed on")
    args = parser.parse_intermixed_args()

    paths = [
        path
        for path in sorted([*TESTDATA.glob("*/*.cu"), *TESTDATA.glob("*/*.bad"), *TESTDATA.glob("*/*.good")])
        if not args.filters or any(text in str(path.relative_to(ROOT)) for text in args.filters)
    ]
    if not paths:
        parser.error("no file matches")

    rules = read_rules()
    options = ["--select", "*"]
    if args.cuda_path:
        options += ["--cuda-path", args.cuda_path]
    if args.jobs:
        options += ["-j", args.jobs]
    results = lint(args.cudalint, paths, *options)

    passed = 0
    for path in paths:
        found = sorted(faults(path, results[path], rules))
        passed += not found
        for line, fault in found:
            print(f"{path.relative_to(ROOT)}:{line}: {fault}")
    if excused := sum(map(lacks_toolkit, results.values())):
        print(f"{excused} files need the CUDA toolkit's headers, and were checked for false alarms only")
    print(f"{passed} of {len(paths)} files as expected")
    return 0 if passed == len(paths) else 1


if __name__ == "__main__":
    sys.exit(main())
