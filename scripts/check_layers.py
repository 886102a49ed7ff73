#!/usr/bin/env python3
"""Checks that no #include points to a later layer, that the device's files include each other in no circle, and
that only the front end and the worker reach libclang."""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

LAYERS = [
    "analyzer/ir/",
    "analyzer/cuda/",
    "analyzer/disk/",
    "analyzer/link/",
    "analyzer/parse/",
    "analyzer/coverage/",
    "analyzer/eval/",
    "analyzer/device/ordering.",
    "analyzer/device/facts.",
    "analyzer/device/advice.",
    "analyzer/device/profile.",
    "analyzer/device/launch.",
    "analyzer/device/contents.",
    "analyzer/solve/terms/",
    "analyzer/solve/encode/",
    "analyzer/solve/check/",
    "analyzer/solve/",
    "analyzer/device/execute/",
    "analyzer/device/check/",
    "analyzer/device/triage/",
    "analyzer/device/trials/",
    "analyzer/device/",
    "analyzer/host/",
    "rules/",
    "driver/",
]
DEVICE = "analyzer/device/"
FRONT_END = "analyzer/parse/"
WORKER = "driver/worker/"
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]')


def layer_of(path: str) -> int | None:
    return next((index for index, folder in enumerate(LAYERS) if path.startswith(folder)), None)


def fault_in(path: str, included: str) -> str | None:
    if included.startswith("clang-c/") and not path.startswith(FRONT_END):
        return f"only {FRONT_END} may see libclang"
    if included.startswith(FRONT_END) and not path.startswith((FRONT_END, WORKER)):
        return f"only {WORKER} may use the front end, since that loads libclang"
    if ".." in Path(included).parts:
        return "name a header from the root of the project"
    own, other = layer_of(path), layer_of(included)
    if own is not None and other is not None and other > own:
        return f"{LAYERS[own]} comes before {LAYERS[other]}"
    return None


def faults(root: Path) -> Iterator[str]:
    modules: TopologicalSorter[Path] = TopologicalSorter()
    for file in sorted(file for folder in ("analyzer", "rules", "driver") for file in (root / folder).rglob("*.[ch]")):
        path = file.relative_to(root).as_posix()
        for number, line in enumerate(file.read_text().splitlines(), 1):
            if not (match := INCLUDE.match(line)):
                continue
            if fault := fault_in(path, match[1]):
                yield f"{path}:{number}: includes {match[1]}, but {fault}"
            module, other = Path(path).with_suffix(""), Path(match[1]).with_suffix("")
            if path.startswith(DEVICE) and module != other:
                modules.add(module, other)
    try:
        modules.prepare()
    except CycleError as cycle:
        yield "these include each other in a circle: " + ", ".join(map(str, cycle.args[1]))


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(__file__).resolve().parents[1])) or None)
