"""Macros and templates that expand without end are stopped by the limit on a parse, and large code is not."""

import pytest
from workspace import BAD, MISSING


def doubling_macros(first, count):
    return f"#define M0 {first}\n" + "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(count))


ENDLESS = {
    "macro": doubling_macros("1 +", 40) + "int x = M40 1;\n",
    "precompiled": doubling_macros("1 +", 40) + "#if M40 1\n#include <vector>\n#endif\n",
    "argument": "#define D(x) x x\nint x = " + "D(" * 40 + "1 +" + ")" * 40 + " 1;\n",
    "class": "template <int N, class T> struct A { enum { v = A<N - 1, T *>::v + A<N - 1, T[1]>::v }; };\n"
             "template <class T> struct A<0, T> { enum { v = 1 }; };\nint x = A<40, int>::v;\n",
    "function": "template <long N> void f() { if constexpr (N < 1L << 40) f<2 * N>(), f<2 * N + 1>(); }\n"
                "void g() { f<1>(); }\n",
}


@pytest.mark.parametrize("name", ENDLESS)
def test_endless_expansion_is_refused_and_other_files_go_on(project, name):
    project.write("odd.cu", "#include <cstdio>\n#include <cuda_runtime.h>\n" + ENDLESS[name])
    project.write("a.cu", BAD)
    report = project.report("odd.cu", "a.cu", status=2)
    [odd] = [file for file in report["files"] if file["file"] == "odd.cu"]
    assert odd["status"] == "failed" and "expand without end" in odd["reason"]
    assert [finding["rule"] for finding in report["findings"]] == [MISSING]


def test_more_source_earns_a_larger_parse(project):
    """Pasting a name of 128 MB takes more than a tiny file may."""
    name = "D(" * 27 + "x" + ")" * 27
    project.write("a.cu", f'#include "large.h"\n#define C(a, b) a##b\n#define D(x) C(x, x)\n#if {name}\n#endif\n')
    project.write("large.h", "")
    assert "expand without end" in project.lint("a.cu", status=2).stderr
    project.write("large.h", "// A line of a large library.\n" * 20000)
    assert project.found("a.cu") == []
