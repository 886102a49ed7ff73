"""A header that the build would make is read from its template, and no value is made up."""

import pytest
from workspace import GOOD, MISSING, SIZED


def state(project, *flags):
    report = project.report("src", "--", *flags)
    (file,) = report["files"]
    return file["status"], [finding["rule"] for finding in report["findings"]], file.get("reason") or ""


@pytest.mark.parametrize("include, template", [
    ("config.h", "src/config.h.in"), ("app/config.h", "cmake/config.h.cmake"), ("config.hpp", "config.hpp.cmake.in"),
])
def test_options_are_off(project, include, template):
    project.write(template, """#define APP_VERSION @PROJECT_VERSION@ // not used
        #define APP_FOLDER "@CMAKE_INSTALL_PREFIX@/share"
        #cmakedefine APP_WIDE @APP_WIDE@
        #  cmakedefine01 APP_PADDED
        #undef HAVE_ROOM /* as Autoconf
                            writes it */
        #if defined(APP_WIDE) || defined(HAVE_ROOM) || APP_PADDED || !defined(APP_PADDED) || !defined(APP_VERSION)
        #define BYTES 256
        #else
        #define BYTES 0
        #endif""")
    project.write("src/a.cu", f'#include "{include}"\n' + SIZED)
    assert state(project) == ("complete", [MISSING], "")
    for flag in ("-DAPP_WIDE", "-DHAVE_ROOM", "-DAPP_PADDED=1"):
        assert state(project, flag) == ("complete", [], "")


@pytest.mark.parametrize("use", ["#define BYTES (SIZE - 16)", "#if SIZE > 8\n#define BYTES 0\n#else\n#define BYTES 256\n#endif"])
def test_a_value_that_is_needed_must_be_given(project, use):
    project.write("config.h.in", "#define SIZE (2 * ${HALF})\n")
    project.write("src/a.cu", f'#include "config.h"\n{use}\n' + SIZED)
    status, rules, reason = state(project)
    assert (status, rules) == ("partial", []) and reason.endswith("-DSIZE=VALUE")
    assert state(project, "-DSIZE=16") == ("complete", [MISSING], "")


def test_the_cache_sees_a_template_change(project):
    project.write("src/a.cu", '#include "config.h"\n' + SIZED)
    project.write("config.h.in", "#define BYTES 0\nnamespace @NAME@ {}\n")
    assert "the build makes it from config.h.in" in state(project)[2]
    project.write("config.h.in", "#define BYTES 0\n")
    assert state(project) == ("complete", [MISSING], "")
    project.write("config.h.in", "#define BYTES 256\n")
    assert state(project) == ("complete", [], "")
    project.write("made/config.h", "#define BYTES 0\n")
    assert state(project) == ("complete", [MISSING], "")


def test_of_several_templates_only_one_above_the_file_is_taken(project):
    project.write("src/a.cu", '#include "config.h"\n' + SIZED)
    project.write("one/config.h.in", "#define BYTES 256\n")
    project.write("two/config.h.in", "#define BYTES 256\n")
    assert state(project)[0] == "partial"
    project.write("config.h.in", "#define BYTES 0\n")
    assert state(project) == ("complete", [MISSING], "")


def test_a_template_is_not_a_missing_library_s_header(project):
    project.write("src/a.cu", "#include <absent/version.h>\n" + GOOD)
    project.write("version.h.in", "#define OUR_VERSION @VERSION@\n")
    assert state(project)[0] == "partial"
