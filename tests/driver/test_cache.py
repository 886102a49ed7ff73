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


def both_ways(project, *arguments):
    """The output with the cache, which must be that without it."""
    cached, fresh = (project.lint(*options, *arguments, status=None) for options in ([], ["--no-cache"]))
    assert (cached.returncode, cached.stdout, cached.stderr) == (fresh.returncode, fresh.stdout, fresh.stderr)
    return cached.stdout + cached.stderr


def if_found(condition):
    return f"#if {condition}\n{ZERO}#else\n{ENOUGH}#endif\n"


WRAPPER = "#define MY_HAS_INCLUDE(name) __has_include(name)\n"
# The file's opening, the headers at first, and one that then appears and makes BYTES 0.
LATE_HEADERS = {
    "named by a macro": ("#include NAME\n", {}, "sub/late.h"),
    "asked about by a macro": (if_found("__has_include(NAME)"), {}, "sub/late.h"),
    "asked about by a wrapper": (WRAPPER + if_found('MY_HAS_INCLUDE("sub/late.h")'), {}, "sub/late.h"),
    "asked about by a library": ("#include <lib.h>\n", {"system/lib.h": if_found("__has_include(<sub/late.h>)")}, "own/sub/late.h"),
    "a library's, asked about by a macro": ("#include <lib.h>\n", {"system/lib.h": if_found("__has_include(NAME)")}, "system/sub/late.h"),
    "shadowing a library's": ("#include <lib.h>\n", {"system/lib.h": "#pragma once\n#include <late.h>\n", "system/late.h": ENOUGH}, "own/late.h"),
    "shadowing the prelude's": (f"#ifndef BYTES\n{ENOUGH}#endif\n", {}, "own/features.h"),
    "after a comment": ('#include /* which */ "sub/late.h"\n', {"own/sub/late.h": ENOUGH}, "sub/late.h"),
}


@pytest.mark.parametrize("name", LATE_HEADERS)
def test_a_header_that_appears_later(project, name):
    opening, headers, late = LATE_HEADERS[name]
    for path, text in {"a.cu": opening + SIZED, "sub/other.h": "", "own/sub/other.h": "", "system/sub/other.h": "", **headers}.items():
        project.write(path, text)
    arguments = ["a.cu", "--", '-DNAME="sub/late.h"', "-Iown", "-isystem", "system"]
    assert MISSING not in both_ways(project, *arguments)
    project.write(late, ZERO + "#include_next <features.h>\n")
    assert MISSING in both_ways(project, *arguments)


def test_a_link_that_stops_dangling(project):
    project.write("src/a.cu", if_found('__has_include("linked.h")') + SIZED)
    (project / "src/linked.h").symlink_to("../made/target.h")
    project.lint("src/a.cu")
    project.write("made/target.h", "")
    project.lint("src/a.cu", status=1)


def test_the_folder_suggested_for_a_missing_header(project):
    project.write("src/a.cu", '#include "size.h"\n')
    project.database("compile_commands.json", {"src/a.cu": ["nvcc"]})
    assert "-I DIR" in both_ways(project, "src/a.cu")
    project.write("lib/include/size.h", "")
    assert "lib/include" in both_ways(project, "src/a.cu")


def test_a_library_replaced_with_its_size_and_time_kept(project):
    project.write("a.cu", "#include <lib.h>\n" + SIZED)
    for size, status in [("256", 0), ("  0", 1)]:
        os.utime(project.write("system/lib.h", f"#pragma once\n#define BYTES {size}\n"), (1, 1))
        project.lint("a.cu", "--", "-isystem", "system", status=status)


@pytest.mark.parametrize("text, library", [
    (ENOUGH + "#include <lib.h>\n", "#undef BYTES\n" + ZERO), (ENOUGH + "#include <lib.h>\n", ZERO),
    ("#undef BYTES\n#include <lib.h>\n", ZERO),
    ('#pragma push_macro("A")\n#define A\n#pragma pop_macro("A")\n#include <lib.h>\n', if_found("!defined(A)")),
], ids=["undefined", "redefined", "defined", "popped"])
def test_a_macro_that_both_the_file_and_a_library_change(project, text, library):
    project.write("a.cu", text + SIZED)
    project.write("system/lib.h", "#pragma once\n" + library)
    assert MISSING in both_ways(project, "a.cu", "--", "-isystem", "system")


def test_an_error_that_only_a_library_s_code_would_reach(project):
    project.write("a.cu", "#include <lib.h>\nvoid f() { apply([](auto x) { x.absent(); }); }\n" + BAD)
    project.write("system/lib.h", "#pragma once\ntemplate <class F> void apply(F f) { f(1); }\n")
    assert MISSING in both_ways(project, "a.cu", "--", "-isystem", "system")


def open_to_others(project):
    return [path for path in [project.cache, *project.cache.rglob("*")] if path.stat().st_mode & 0o077]


def test_only_its_owner_can_read_the_cache(project, workers):
    project.write("a.cu", "#include <cstdio>\n" + GOOD)
    project.lint("a.cu", umask=0)
    assert len(cached_files(project)) == 5 and open_to_others(project) == []
    for path in [project.cache, *project.cache.rglob("*")]:
        path.chmod(0o755)
    project.lint("a.cu")
    assert open_to_others(project) == [] and workers() == 1


def test_a_folder_that_holds_more_than_the_cache_keeps_its_mode(project):
    project.write("a.cu", GOOD)
    precious = project.write("../cache/thesis.txt", "mine")
    for path in [project.cache, precious]:
        path.chmod(0o755)
    project.lint("a.cu")
    assert open_to_others(project) == [project.cache, precious.resolve()]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder away")
def test_another_user_s_cache_is_not_used(project):
    project.write("a.cu", BAD)
    (project.cache / "lint-results").mkdir(parents=True)
    os.chown(project.cache / "lint-results", 1, 1)
    project.lint("a.cu", status=1)
    assert cached_files(project) == []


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
