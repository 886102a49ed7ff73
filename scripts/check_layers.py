#!/usr/bin/env python3
"""Checks that no #include points to a later layer, that only the front end and the worker reach libclang, and that
modules neither include nor use each other in a circle. A module is a .c file with the .h of its name.

    check_layers.py BUILD_FOLDER

Many files share a header, which hides who uses whom, so that is read from the objects of the build.
"""

import json
import re
import shlex
import subprocess
import sys
from collections.abc import Iterable, Iterator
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
FOLDERS = ("analyzer", "rules", "driver")
# What walks a tree comes back to its top for each child. These calls, from their own folder, may close a circle.
RECURSIVE_CALLS = {
    "analyzer/eval": {"evaluate", "evaluate_statement"},
    "analyzer/solve/encode": {"encode", "encode_followed"},
}
# C++'s expressions, statements, initialisers and lambdas all hold each other, so the lowering has no one top. Its
# files may use each other freely, and count as one module.
LOWERING = "analyzer/parse/lower"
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


def circle_among(edges: Iterable[tuple[Path, Path]]) -> list[Path]:
    """Each module of it leads to the next, and the last is the first. Empty if there is none."""
    modules: TopologicalSorter[Path] = TopologicalSorter()
    for module, other in edges:
        if module != other:
            modules.add(other, module)
    try:
        modules.prepare()
    except CycleError as cycle:
        return list(cycle.args[1])
    return []


def include_faults(root: Path) -> Iterator[str]:
    edges = []
    for file in sorted(file for folder in FOLDERS for file in (root / folder).rglob("*.[ch]")):
        path = file.relative_to(root).as_posix()
        for number, line in enumerate(file.read_text().splitlines(), 1):
            if not (match := INCLUDE.match(line)):
                continue
            if fault := fault_in(path, match[1]):
                yield f"{path}:{number}: includes {match[1]}, but {fault}"
            edges.append((Path(path).with_suffix(""), Path(match[1]).with_suffix("")))
    if circle := circle_among(edges):
        yield "these include each other in a circle: " + " -> ".join(map(str, circle))


def objects_of(root: Path, build: Path) -> Iterator[tuple[Path, Path]]:
    """Each module, with its object file."""
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source, words = Path(entry["file"]).resolve(), shlex.split(entry["command"])
        if any(source.is_relative_to(root / folder) for folder in FOLDERS):
            module = source.relative_to(root).with_suffix("")
            yield (Path(LOWERING) if module.is_relative_to(LOWERING) else module,
                   Path(entry["directory"], words[words.index("-o") + 1]))


def use_faults(root: Path, build: Path) -> Iterator[str]:
    owners: dict[str, Path] = {}
    uses: list[tuple[Path, str]] = []
    modules = {str(file): module for module, file in objects_of(root, build)}
    if not modules:
        yield f"{build} is not a build of {root}"
        return
    listing = subprocess.check_output(["nm", "--extern-only", "--portability", "--print-file-name", *modules], text=True)
    for file, name, kind in re.findall(r"^(.*): (\S+) (\w)", listing, re.MULTILINE):
        if kind != "U":
            owners[name] = modules[file]
        elif name not in RECURSIVE_CALLS.get(modules[file].parent.as_posix(), ()):
            uses.append((modules[file], name))
    edges = {(module, owners[name]): name for module, name in uses if name in owners}
    if circle := circle_among(edges):
        steps = (f"\n  {module} uses {edges[module, other]} of {other}" for module, other in zip(circle, circle[1:]))
        yield "these use each other in a circle:" + "".join(steps)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    project = Path(__file__).resolve().parents[1]
    sys.exit("\n".join([*include_faults(project), *use_faults(project, Path(sys.argv[1]))]) or None)
