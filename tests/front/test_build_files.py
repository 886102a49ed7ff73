"""What a file lacks is settled by the plain words of its Makefiles and CMakeLists.txt, by its layout, or by nothing."""

import pytest
from workspace import MISSING, SIZED


def state(project, *flags):
    report = project.report("src", "--", *flags)
    return report["files"][0]["status"], [finding["rule"] for finding in report["findings"]]


@pytest.mark.parametrize("name, text", [
    ("Makefile", "FLAGS = -O2 -DBYTES=0 # or -DBYTES=256\ndebug: FLAGS += -DBYTES=0\n"),
    ("Makefile", "BYTES ?=0 # or 256\nFLAGS = -DBYTES=$(BYTES)\n"),
    ("CMakeLists.txt", '# set(SIZE 4)\nset(SIZE 0 CACHE STRING "")\nadd_compile_definitions(BYTES=${SIZE})\n'),
    ("src/CMakeLists.txt", "target_compile_definitions(app PRIVATE\n  OTHER # BYTES=256\n  BYTES=0)\n"),
    ("CMakeLists.txt", 'set(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} -DBYTES=0")\n'),
])
def test_a_macro_with_one_literal_value_is_taken(project, name, text):
    project.write("src/a.cu", SIZED)
    assert state(project) == ("partial", [])
    project.write(name, text)
    assert state(project) == ("complete", [MISSING])
    assert "-DBYTES=0 for src/a.cu" in project.lint("--stats", "src", status=1).stderr
    project.write(name, text.replace("0", "256"))
    assert state(project) == ("complete", [])


@pytest.mark.parametrize("name, text", [
    ("Makefile", "small: FLAGS = -DBYTES=0\nlarge: FLAGS = -DBYTES=256\n"), ("Makefile", "FLAGS = -DBYTES=0$(MORE)\n"),
    ("Makefile", "N = 0\nlarge: N = 256\nFLAGS = -DBYTES=$(N)\n"), ("Makefile", "N = 0 + $(M)\nFLAGS = -DBYTES=$(N)\n"),
    ("other/Makefile", "FLAGS = -DBYTES=0\n"),
])
def test_any_other_is_not(project, name, text):
    project.write("src/a.cu", SIZED)
    project.write(name, text)
    assert state(project) == ("partial", [])


def test_a_switch_is_taken_only_for_a_declaration_that_is_missed(project):
    project.write("Makefile", "FLAGS = -DGPU -DSMALL\n")
    project.write("src/a.cu", "#ifdef GPU\nconst int BYTES = 256;\n#endif\n#ifdef SMALL\n#error\n#endif\n" + SIZED)
    assert state(project) == ("complete", [])


@pytest.mark.parametrize("name, text", [
    ("src/Makefile", "FLAGS = -I../narrow/ # -I../wide\n"),
    ("CMakeLists.txt", "target_include_directories(wide PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/narrow>)\n"),
    ("src/CMakeLists.txt", "include_directories(${PROJECT_ROOT}/narrow ${CUDA_INCLUDE_DIRS})\n"),
    ("src/Makefile", "FLAGS = -I$(TOP)/narrow -I$(CUDA_HOME)/include\n"),
])
def test_a_folder_that_is_named_settles_the_choice_of_a_header(project, name, text):
    project.write("src/a.cu", '#include "sizes.h"\n' + SIZED)
    project.write("narrow/sizes.h", "#define BYTES 0\n")
    project.write("wide/sizes.h", "#define BYTES 256\n")
    assert state(project) == ("partial", [])
    project.write(name, text)
    assert state(project) == ("complete", [MISSING])


def test_each_program_gets_the_header_in_its_own_include_folder(project):
    for program, size in (("sum", 0), ("summary", 256)):
        project.write(f"{program}/src/a.cu", f'#define BYTES {size}\n#include "run.cuh"\n')
        project.write(f"{program}/include/run.cuh", SIZED + f"// {program}\n")
    report = project.report(".")
    assert {file["status"] for file in report["files"]} == {"complete"}
    assert [(each["file"], each["rule"]) for each in report["findings"]] == [("sum/include/run.cuh", MISSING)]


def test_copies_of_a_header_need_no_choice(project):
    project.write("src/a.cu", '#include "sizes.h"\n' + SIZED)
    project.write("one/sizes.h", "#define BYTES 0\n")
    project.write("two/sizes.h", "#define BYTES 0\n")
    assert state(project) == ("complete", [MISSING])
    project.write("two/sizes.h", "#define BYTES 256\n")
    assert state(project) == ("partial", [])
    for folder, size in (("one", 0), ("two", 256)):
        project.write(f"{folder}/sizes.h", '#include "own.h"\n')
        project.write(f"{folder}/own.h", f"#define BYTES {size}\n")
    assert state(project) == ("partial", [])


def test_a_header_that_needs_its_context_is_linted_through_another_header(project):
    project.write("src/part.cuh", SIZED)
    project.write("src/whole.cuh", '#define BYTES 0\n#include "part.cuh"\n')
    assert state(project) == ("complete", [MISSING])
    assert project.report("src")["files"][0]["linted_through"] == ["src/whole.cuh"]


@pytest.mark.parametrize("name", ["..\\Common\\Sizes.h", "common/sizes.h"])
def test_a_name_may_be_spelled_as_on_windows(project, name):
    project.write("src/a.cu", f'#include <conio.h>\n#include "{name}"\n' + SIZED)
    project.write("Common/Sizes.h", "#define BYTES 0\n")
    assert state(project) == ("complete", [MISSING])


def test_a_system_header_may_be_spelled_as_on_windows(project):
    project.write("src/a.cu", "#include <sys\\types.h>\n#define BYTES (pid_t)0\n" + SIZED)
    assert state(project) == ("complete", [MISSING])


def test_a_makefile_s_includes_are_read_once_they_are_there(project):
    project.write("src/a.cu", SIZED)
    project.write("src/Makefile", "-include ../config.mk\n")
    assert state(project) == ("partial", [])
    project.write("config.mk", "include Makefile\nFLAGS += -DBYTES=0\n")
    assert state(project) == ("complete", [MISSING])


def test_of_several_back_ends_cuda_s_header_is_taken(project):
    project.write("src/a.cu", '#include "sizes.h"\n' + SIZED)
    project.write("models/cuda/sizes.h", "#define BYTES 0\n")
    project.write("models/serial/sizes.h", "#define BYTES 256\n")
    assert state(project) == ("complete", [MISSING])


@pytest.mark.parametrize("test", ["#ifdef USE_CUDA", "#if defined(MYLIB_WITH_CUDA) // kernels", "#if GOOGLE_CUDA"])
def test_a_macro_that_hides_the_cuda_code_is_turned_on(project, test):
    project.write("src/a.cu", f"{test}\n#define BYTES 0\n{SIZED}\n#endif\n")
    assert state(project) == ("complete", [MISSING])


@pytest.mark.parametrize("start, flags", [
    ("#ifdef USE_CUDA", ["-UUSE_CUDA"]), ("#if USE_CUDA", ["-DUSE_CUDA=0"]), ("#ifdef USE_SOLVER", []),
    ('#ifdef USE_CUDA\n#include "absent.h"', []),
])
def test_kernels_that_stay_hidden_get_a_note(project, start, flags):
    project.write("src/a.cu", f"{start}\n#define BYTES 0\n{SIZED}\n#endif\n")
    assert state(project, *flags) == ("complete", [])
    assert f"no kernel was seen, as '{start.splitlines()[0]}' is off" in project.lint("src", "--", *flags, status=0).stderr
