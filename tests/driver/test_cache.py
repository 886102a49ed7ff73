"""The result cache answers when nothing has changed, and never when something has."""

import os
import random
import time

import pytest
from workspace import BAD, DOUBTFUL, GOOD, MISSING, SIZED

ZERO, ENOUGH = "#define BYTES 0\n", "#define BYTES 256\n"


@pytest.fixture
def workers(project):
    """Returns how many workers have started since it was last called."""
    log = project.write("../workers.log", "")
    project.wrap_worker(f'echo >> "{log}"')

    def count():
        started = len(log.read_text())
        log.write_text("")
        return started

    return count


def cached_files(project):
    return [path for path in project.cache.rglob("*") if path.is_file() and path.name != "CACHEDIR.TAG"]


def test_the_executable_does_not_load_libclang(project):
    assert "libclang." not in (libraries := project.call("ldd", project.executable).stdout) and "LLVM" not in libraries


def test_an_unchanged_file_needs_no_worker(project, workers):
    paths = [project.write("a.cu", '#include <cstdio>\n#include "size.h"\n' + SIZED), project.write("size.h", ZERO)]
    first = project.lint("a.cu", status=1)
    assert workers() == 1
    project.write("a.o", "what a build leaves beside the source")
    for path in paths:
        path.touch()
    assert project.lint("a.cu", status=1).stdout == first.stdout
    project.write(".cudalint.yaml", f"rules: {{{MISSING}: off}}")
    project.lint("a.cu")
    assert workers() == 0
    project.lint("a.cu", "--", "-DOTHER")
    project.lint("a.cu", "--no-cache")
    assert workers() == 2


@pytest.mark.parametrize("age", [0, 2.1])
def test_a_header_edited_with_its_size_and_time_kept(project, age):
    project.write("a.cu", '#include "outer.h"\n' + SIZED)
    project.write("outer.h", '#include "size.h"\n')
    header = project.write("size.h", "#define BYTES 256\n")
    time.sleep(age)
    project.lint("a.cu")
    before = header.stat()
    header.write_text("#define BYTES   0\n")
    os.utime(header, ns=(before.st_atime_ns, before.st_mtime_ns))
    project.lint("a.cu", status=1)


@pytest.mark.parametrize("spelling, old, new", [
    ('"size.h"', "second/size.h", "src/size.h"),
    ("<size.h>", "second/size.h", "first/size.h"),
    ("<size.h>", "second/size.h", "not_yet/size.h"),
    ("<lib/size.h>", "second/lib/size.h", "first/lib/size.h"),
    ('"../up/size.h"', "last/up/size.h", "up/size.h"),
])
def test_a_new_header_that_shadows_the_old_one(project, workers, spelling, old, new):
    project.write("src/a.cu", f"#include {spelling}\n" + SIZED)
    for path in [old, "first/lib/other.h", "up/other.h", "last/include/other.h"]:
        project.write(path, ENOUGH)
    absent = [f"-Iabsent{number}" for number in range(8)]
    arguments = ["src/a.cu", "--", *absent, "-Inot_yet", "-Ifirst", "-Isecond", "-Ilast/include"]
    assert project.found(*arguments) == project.found(*arguments) == [] and workers() == 1
    project.write(new, ZERO)
    assert project.found(*arguments) == [("src/a.cu", 9, MISSING)]


def test_a_new_header_that_shadows_a_system_one(project):
    project.write("a.cu", f"#include <unistd.h>\n#ifndef BYTES\n{ENOUGH}#endif\n" + SIZED)
    (project / "include").mkdir()
    project.lint("a.cu", "--", "-Iinclude")
    project.write("include/unistd.h", ZERO)
    project.lint("a.cu", "--", "-Iinclude", status=1)


def test_a_header_that_was_missing_or_is_gone(project):
    project.write("a.cu", '#include "gen/size.h"\n' + SIZED)
    (project / "gen").mkdir()
    assert project.report("a.cu")["files"][0]["status"] == "partial"
    header = project.write("gen/size.h", ZERO)
    assert project.found("a.cu") == [("a.cu", 9, MISSING)]
    header.unlink()
    assert project.report("a.cu")["files"][0]["status"] == "partial"


def test_a_header_that_was_only_asked_about(project):
    project.write("a.cu", f'#if __has_include("flag.h")\n{ZERO}#else\n{ENOUGH}#endif\n' + SIZED)
    project.lint("a.cu")
    project.write("flag.h", "")
    project.lint("a.cu", status=1)


def test_the_include_path_in_the_environment(project):
    project.write("a.cu", "#include <size.h>\n" + SIZED)
    project.write("zero/size.h", ZERO)
    project.write("enough/size.h", ENOUGH)
    assert project.found("a.cu", env={"CPATH": "enough"}) == []
    assert project.found("a.cu", env={"CPATH": "zero"}) == [("a.cu", 9, MISSING)]


def test_a_header_saved_after_the_worker_read_it(project):
    project.write("a.cu", '#include "size.h"\n' + SIZED)
    project.write("size.h", ENOUGH)
    project.write("next.h", ZERO)
    project.wrap_worker(f'[ -e next.h ] && "{os.environ["CUDALINT_WORKER"]}" "$@" && cat next.h > size.h && exec rm next.h')
    project.lint("a.cu")
    project.lint("a.cu", status=1)


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[: len(data) // 2],
                                    lambda data: data.replace(b'"error"', b'"note" '),
                                    lambda data: random.Random(1).randbytes(len(data))],
                         ids=["emptied", "cut", "altered", "noise"])
def test_a_corrupt_cache_only_costs_time(project, damage):
    project.write("a.cu", "#include <cstdio>\n" + BAD)
    first = project.lint("a.cu", status=1)
    assert cached_files(project)
    for path in cached_files(project):
        path.write_bytes(damage(path.read_bytes()))
    again = project.lint("a.cu", status=1)
    assert (again.stdout, again.stderr) == (first.stdout, first.stderr)


def test_a_cache_that_cannot_be_written_only_costs_time(project):
    project.write("a.cu", BAD)
    usual = project.lint("a.cu", status=1)
    blocked = project.lint("a.cu", status=1, env={"CUDALINT_CACHE_DIR": "a.cu/cache"})
    assert (blocked.stdout, blocked.stderr) == (usual.stdout, usual.stderr)


def test_no_cache_writes_nothing(project):
    project.write("a.cu", GOOD)
    project.lint("--no-cache", "a.cu")
    assert not project.cache.exists()


def test_the_size_limit_covers_headers_and_results_and_keeps_the_newest(project, workers):
    project.write("a.cu", "#include <cstdio>\n" + GOOD)
    project.lint("a.cu", "--", "-DRUN=0")
    limit = int(sum(path.stat().st_size for path in cached_files(project)) * 1.5)
    for run in range(1, 4):
        project.lint("a.cu", "--", f"-DRUN={run}", env={"CUDALINT_CACHE_SIZE": str(limit)})
        assert sum(path.stat().st_size for path in cached_files(project)) <= limit
    assert workers() == 4
    project.lint("a.cu", "--", "-DRUN=3")
    assert workers() == 0
    assert "such as 500M" in project.lint("a.cu", env={"CUDALINT_CACHE_SIZE": "lots"}, status=2).stderr


def test_clean_removes_only_what_cudalint_wrote(project):
    project.write("a.cu", GOOD)
    project.lint("a.cu")
    precious = project.write("../cache/results/thesis.txt", "mine")
    assert project.call(project.executable, "clean").stdout.startswith("Removed ")
    assert sorted(project.cache.rglob("*")) == [precious.parent.resolve(), precious.resolve()]


def test_output_is_the_same_for_any_jobs_and_cache_state(project):
    project.write("k.cuh", "#include <cstdio>\n" + BAD)
    for number in range(5):
        project.write(f"{number}.cu", '#include "k.cuh"\n' + "\n" * number * 50 + DOUBTFUL + '#include "gone.h"\n' * (number % 2))
    for form in ["text", "json"]:
        project.call(project.executable, "clean")
        runs = [project.lint(".", "--format", form, *options, status=1) for options in (["-j8"], ["-j1"], ["-j1", "--no-cache"])]
        assert len({(run.stdout, run.stderr) for run in runs}) == 1


def test_eight_runs_share_one_cache(project):
    for number in range(3):
        project.write(f"{number}.cu", "#include <cstdio>\n" + BAD)
    expected = project.lint("--no-cache", ".", status=1)
    limits = [{}, {"CUDALINT_CACHE_SIZE": "1K"}]  # Half of them delete files under the others' feet.
    runs = [project.start(project.command("."), env=limits[number % 2]) for number in range(8)]
    assert [run.communicate() for run in runs] == [(expected.stdout, expected.stderr)] * 8
