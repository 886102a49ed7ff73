"""Precompiled headers are reused when they may be, and never change what a file means."""

import json
import os
import resource

import pytest
from worker import command, outcome, parse, precompiled
from workspace import BAD

SYSTEM = ["-isystem", "system"]


@pytest.fixture
def library(project):
    """a.cu reaches a system header through its own, which sets a macro for it."""
    project.write("system/library.h", "#pragma once\nconstexpr int width = LIBRARY_WIDTH;\n#define LIBRARY_H\n")
    project.write("common.h", "#ifndef COMMON_H\n#define COMMON_H\n#define LIBRARY_WIDTH 4\n#include <library.h>\n"
                              "inline int twice() { return 2 * width; }\n#endif\n")
    project.write("a.cu", '#include "common.h"\nstatic_assert(width == 4);\nint x = twice();\n' + BAD)
    first = parse(project, "a.cu", *SYSTEM)
    assert first["status"] == "complete" and precompiled(first) == (0, 2)
    return first


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_the_cache_changes_nothing(project, library):
    warm, without = parse(project, "a.cu", *SYSTEM), parse(project, "a.cu", *SYSTEM, cache=False)
    assert precompiled(warm) == (2, 0) and precompiled(without) == (0, 0)
    assert outcome(library) == outcome(warm) == outcome(without)
    assert warm["dependencies"] == without["dependencies"] and str(project / "system/library.h") in warm["dependencies"]


def test_edits_to_code_and_other_files_reuse_it(project, library):
    edit(project / "common.h", "2 * width", "3 * width")
    project.write("b.cu", '#include "common.h"\n#define LATER 1\nstatic_assert(width == 4);\n')
    for name in ["a.cu", "b.cu"]:
        report = parse(project, name, *SYSTEM)
        assert report["status"] == "complete" and precompiled(report) == (2, 0)


@pytest.mark.parametrize("name, old, new", [("common.h", "WIDTH 4", "WIDTH 8"), ("system/library.h", "= LIB", "=-LIB")])
def test_a_changed_macro_or_system_header_is_noticed(project, library, name, old, new):
    edit(project / name, old, new)
    assert "static assertion failed" in parse(project, "a.cu", *SYSTEM)["reason"]


def test_a_library_that_leaves_a_diagnostic_push_open_is_precompiled(project):
    project.write("system/library.h", "#pragma once\n#pragma clang diagnostic push\n")
    project.write("a.cu", "#include <library.h>\n#define OWN 1\n#include <cstdint>\n#undef OWN\n")
    report = parse(project, "a.cu", *SYSTEM)
    assert report["reason"] == "" and precompiled(report) == (0, 2)


def test_a_changed_flag_is_noticed(project):
    project.write("system/library.h", "constexpr int width = WIDTH;\n")
    project.write("a.cu", "#include <library.h>\nstatic_assert(width == 4);\n")
    assert [parse(project, "a.cu", *SYSTEM, f"-DWIDTH={n}")["status"] for n in (4, 8)] == ["complete", "partial"]


def test_a_library_installed_later_replaces_its_stand_in(project):
    project.write("a.cu", "#include <torch/extension.h>\nstatic_assert(installed);\n")
    assert parse(project, "a.cu", *SYSTEM)["status"] == "partial"
    project.write("system/torch/extension.h", "constexpr bool installed = true;")
    assert parse(project, "a.cu", *SYSTEM)["status"] == "complete"


ORDER = {
    "a macro tested before its header": "#ifdef LIBRARY_H\n#error\n#endif\n#include <library.h>\n",
    "the same, choosing silently": "#ifndef LIBRARY_H\nint early;\n#endif\n#include <library.h>\nint x = early;\n",
    "a name that a header later takes": "enum { LIBRARY_H };\n#include <library.h>\n",
    "the same, in the project's header": '#include "early.h"\n#include <library.h>\n#include "early.h"\n',
    "the same, before a computed include": '#include <cstdint>\nenum { LIBRARY_H };\n#include <library.h>\n'
                                           '#define NAME <cstdint>\n#include NAME\n',
    "a header under a false condition": "#if 0\n#include <library.h>\n#endif\nfloat width;\n#include <cstdint>\n",
    "a header in a namespace": "namespace n {\n#include <library.h>\n}\nint x = n::width;\n",
    "a header that needs the user's type": "struct Mine {};\n#include <needs.h>\nHolder h{Mine{}};\n",
    "a macro undefined again": "#define width 1\nint x = width;\n#undef width\n#include <library.h>\nint y = ::width;\n",
    "a computed include": '#define NAME "config.h"\n#include NAME\n#include <library.h>\nstatic_assert(width == 9);\n',
    "a header that reaches the project's": "#include <reaches.h>\n#include <own.h>\nint x = own();\n",
}


@pytest.mark.parametrize("name", ORDER)
def test_reading_system_headers_first_never_shows(project, name):
    project.write("system/library.h", "#pragma once\n#ifndef W\n#define W 4\n#endif\nconstexpr int width = W;\n#define LIBRARY_H 1\n")
    project.write("system/needs.h", "#pragma once\nstruct Holder { Mine mine; };\n")
    project.write("system/reaches.h", "#pragma once\n#include <own.h>\n")
    project.write("include/own.h", "#pragma once\ninline int own() { return 1; }\n")
    project.write("early.h", "#pragma once\nenum { LIBRARY_H };\n")
    project.write("config.h", "#define W 9\n")
    project.write("a.cu", ORDER[name])
    for cache in [False, True, True]:
        assert parse(project, "a.cu", *SYSTEM, "-Iinclude", cache=cache)["reason"] == ""


@pytest.mark.parametrize("middle", ["#ifdef LATE_H\n#error\n#endif\n", "#define LATE_H 2\n", "struct Mine {};\n#define NEEDS\n"],
                         ids=["a tested macro", "a changed macro", "an error"])
def test_the_headers_before_one_that_cannot_be_read_first_are_still_precompiled(project, middle):
    project.write("system/early.h", "#pragma once\nconstexpr int width = 4;\n")
    project.write("system/late.h", "#pragma once\n#include <inner.h>\n")
    project.write("system/inner.h", "#undef LATE_H\n#define LATE_H 1\n#ifdef NEEDS\nstruct Holder { Mine mine; };\n#endif\n")
    project.write("a.cu", f"#include <early.h>\n{middle}#include <late.h>\nstatic_assert(width * LATE_H == 4);\n")
    cold, warm = parse(project, "a.cu", *SYSTEM), parse(project, "a.cu", *SYSTEM)
    assert (precompiled(cold), precompiled(warm)) == ((0, 2), (2, 0))
    assert cold["reason"] == warm["reason"] == "" and str(project / "system/inner.h") in warm["dependencies"]


@pytest.mark.parametrize("name, old, new", [("a.cu", "twice();", "twice(;"), ("common.h", "2 * width", "2 * ")])
def test_half_typed_code_beyond_the_last_system_header_keeps_the_prefix(project, library, name, old, new):
    edit(project / name, old, new)
    report = parse(project, "a.cu", *SYSTEM)
    assert report["status"] == "partial" and precompiled(report) == (2, 0)
    assert outcome(report) == outcome(parse(project, "a.cu", *SYSTEM, cache=False))


def test_a_header_missing_behind_a_system_one_is_reported_every_time(project):
    project.write("system/library.h", "#include <gone.h>\n")
    project.write("a.cu", "#include <library.h>\n")
    for _ in range(2):
        assert "'gone.h' not found" in parse(project, "a.cu", *SYSTEM)["reason"]


def overwrite_keeping_size_and_time(path):
    status = path.stat()
    path.write_bytes(bytes(status.st_size))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


@pytest.mark.parametrize("pattern", ["*.pch", "*.manifest"])
@pytest.mark.parametrize("damage", [
    lambda path: path.unlink(), lambda path: os.truncate(path, path.stat().st_size // 2),
    lambda path: path.write_bytes(path.read_bytes()[::-1]), overwrite_keeping_size_and_time,
], ids=["deleted", "truncated", "scrambled", "zeroed"])
def test_damage_is_mended(project, library, pattern, damage):
    for path in project.cache.rglob(pattern):
        damage(path)
    reports = [parse(project, "a.cu", *SYSTEM) for _ in range(3)]
    assert all(outcome(report) == outcome(library) for report in reports) and precompiled(reports[-1]) == (2, 0)


def test_a_cache_that_takes_no_files(project, library):
    report = parse(project, "a.cu", *SYSTEM, cache=project / "a.cu")
    assert outcome(report) == outcome(library) and precompiled(report) == (0, 0)


def test_a_full_disk_leaves_nothing_behind(project, library):
    small = project.parent / "small"
    result = project.call(*command(project, "a.cu", *SYSTEM, cache=small),
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 16, 1 << 16)))
    assert outcome(json.loads(result.stdout)) == outcome(library) and result.stderr == ""
    assert [path for path in small.rglob("*") if path.is_file()] == []


def test_eight_workers_build_each_header_once(project, library):
    shared = project.parent / "shared"
    workers = [project.start(command(project, "a.cu", *SYSTEM, cache=shared)) for _ in range(8)]
    reports = [json.loads(worker.communicate()[0]) for worker in workers]
    assert all(outcome(report) == outcome(library) for report in reports)
    assert sum(precompiled(report)[1] for report in reports) == 2 == len(list(shared.rglob("*.pch")))


VIRTUALS = """\
struct Size { virtual int bytes() { return 256; } };
template <int N> struct Fixed : Size { int bytes() { return N; } };
"""


@pytest.mark.parametrize("opening", [VIRTUALS, '#include "size.h"\n', '#define NAME "size.h"\n#include NAME\n'])
def test_a_template_method_that_only_a_vtable_needs_is_instantiated(project, opening):
    project.write("size.h", VIRTUALS)
    project.write("a.cu", opening + BAD.replace("  reverse<<<1, 64", "  Fixed<0> fixed;\n  Size &size = fixed;\n  reverse<<<1, 64, size.bytes()"))
    report = parse(project, "a.cu")
    assert outcome(report) == outcome(parse(project, "a.cu", cache=False))
    assert "dynamic-shared-missing" in [finding["rule"] for finding in report["findings"]]
