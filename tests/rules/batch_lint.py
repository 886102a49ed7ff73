"""Lints many files in one run of cudalint, and splits the JSON report by file."""

import json
import subprocess
from collections.abc import Container
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TESTDATA = ROOT / "testdata"


@dataclass
class Result:
    status: str
    reason: str
    findings: list[dict] = field(default_factory=list)


def sources_of(path: Path) -> list[Path]:
    """A case is one file, or a folder that holds a program."""
    return sorted(path.iterdir()) if path.is_dir() else [path]


def case_of(file: str, cases: Container[Path]) -> Path | None:
    path = Path(file).resolve()
    return next((case for case in (path, path.parent) if case in cases), None)


def places_in(finding: dict, path: Path) -> list[dict]:
    """The finding's own location and its related ones, as far as they lie in `path`."""
    return [place for place in (finding, *finding["related"]) if case_of(place["file"], [path])]


def lint(cudalint: str, paths: list[Path], *options: str) -> dict[Path, Result]:
    """`paths` must be resolved. A finding in a header goes to the case that its related locations name."""
    run = subprocess.run([cudalint, "--format", "json", *options, *paths], capture_output=True, text=True)
    if not run.stdout:
        raise RuntimeError(f"cudalint exited with {run.returncode}: {run.stderr}")
    report, cases, results = json.loads(run.stdout), set(paths), {}
    for file in report["files"]:
        case = case_of(file["file"], cases)
        if case not in results or results[case].status == "complete":
            results[case] = Result(file["status"], file.get("reason"))
    for finding in report["findings"]:
        named = [case_of(place["file"], cases) for place in (finding, *finding["related"])]
        owner = next(filter(None, named), None)
        if owner is None:
            raise RuntimeError(f"a finding names none of the files linted: {finding}")
        results[owner].findings.append(finding)
    return results


def lint_texts(cudalint: str, folder: Path, texts: dict[str, str]) -> dict[str, Result]:
    """Lints each text as the file of that name in `folder`, and insists that all of it was understood."""
    paths = {name: (folder / name).resolve() for name in texts}
    for name, text in texts.items():
        paths[name].write_text(text)
    results = lint(cudalint, list(paths.values()))
    incomplete = {str(path): result.reason for path, result in results.items() if result.status != "complete"}
    assert not incomplete, incomplete
    return {name: results[path] for name, path in paths.items()}
