"""The layering check, on small trees that are really compiled."""

import json
import shutil
import sys

import pytest
from workspace import ROOT


def check(project, files, status):
    script = project.write("scripts/check_layers.py", "")
    shutil.copy(ROOT / "scripts/check_layers.py", script)
    for name, text in files.items():
        project.write(name, text)
    commands = {name: f"cc -I. -o {name}.o -c {name}" for name in files if name.endswith(".c")}
    for command in commands.values():
        project.call(*command.split())
    entries = [{"directory": str(project.folder), "file": str(project / name), "command": command}
               for name, command in commands.items()]
    project.write("build/compile_commands.json", json.dumps(entries))
    return project.call(sys.executable, script, "build", status=status).stderr


def calling(own, other):
    return f"void {other}(void);\nvoid {own}(void) {{ {other}(); }}\n"


@pytest.mark.parametrize("folder", ["driver", "rules", "analyzer/parse/lower"])
def test_a_circle_of_includes_is_refused(project, folder):
    files = {f"{folder}/a.c": f'#include "{folder}/a.h"\n#include "{folder}/b.h"\n', f"{folder}/a.h": "",
             f"{folder}/b.h": f'#include "{folder}/a.h"\n'}
    assert f"{folder}/a -> {folder}/b" in check(project, files, 1)


def test_a_circle_of_calls_is_refused_with_its_functions(project):
    files = {"driver/a.c": calling("first", "second"), "driver/b.c": calling("second", "third"),
             "driver/c.c": calling("third", "first")}
    refusal = check(project, files, 1)
    assert "driver/a uses second of driver/b" in refusal and "driver/c uses first of driver/a" in refusal


def test_calls_in_one_direction_pass(project):
    assert check(project, {"driver/a.c": calling("first", "second"), "driver/b.c": calling("second", "sync")}, 0) == ""


@pytest.mark.parametrize("folder, top, status", [
    ("analyzer/eval", "evaluate", 0), ("analyzer/eval", "helper", 1), ("analyzer/host", "evaluate", 1),
    ("analyzer/parse/lower", "helper", 0)])
def test_only_the_listed_recursion_passes(project, folder, top, status):
    refusal = check(project, {f"{folder}/top.c": calling(top, "part"), f"{folder}/part.c": calling("part", top)}, status)
    assert ("circle" in refusal) == bool(status)


def test_a_circle_through_the_lowering_is_refused(project):
    files = {"analyzer/parse/unit.c": calling("unit", "first"), "analyzer/parse/lower/a.c": calling("first", "second"),
             "analyzer/parse/lower/b.c": calling("second", "unit")}
    assert "analyzer/parse/lower uses unit" in check(project, files, 1)


def test_an_include_of_a_later_layer_is_refused(project):
    assert "rules/ comes before driver/" in check(project, {"rules/a.c": '#include "driver/b.h"\n', "driver/b.h": ""}, 1)


def test_a_build_with_none_of_the_sources_is_refused(project):
    assert "build is not a build of" in check(project, {"other/a.c": ""}, 1)
