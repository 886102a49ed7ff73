"""The evaluator agrees with a C compiler on random integer expressions and statements, in host and in device code.

Each value is spread over the shape of a faulty launch, and read back from that finding's witness.
"""

import os
import random
import subprocess

import pytest
from batch_lint import lint_texts
from integer_expressions import statements
from integer_statements import MACROS, control_flow

SEEDS, CASES_PER_SEED = 4, 50
FIRST_LINE = MACROS.count("\n") + 1
SHAPE = "dim3((value & 0x3fffffff) + 1, (value >> 30 & 0x7fff) + 1, (value >> 45 & 0x7fff) + 1), (value >> 60) + 1"
CXX_CASES = [
    "if (flag = true; flag) value = 5;",
    "if (flag = true; !flag) value = 5;",
    "if (flag) flag = false; else value = 5;",
    "if (n++; n == 4) value = 5; else value = 6;",
    "if (int a = n; int b = a + 1) value = b;",
    "for (; int left = n; n--) value = value * 10 + left;",
    "for (n++; int left = n--;) value = value * 10 + left;",
    "while (int left = n--) value = value * 10 + left;",
    "++value *= 7;",
    "int a[2] = {}; n = 0; (a[n++] += 2) *= 5; value = a[0] * 100 + a[1] * 10 + n;",
    "auto step = [&] { value *= 9; return true; }; if (step()) value++;",
    "const int constant = (value = 4, 2); value += constant;",
    "struct S { enum { K = 2 }; } s[2]; n = 0; value = s[n++].K; value = value * 10 + n;",
    'for (flag = n == \';\'; value < sizeof "for (;;)";) value += 5;',
    "auto twice = [](int k) { for (; k < 9;) k *= 2; return k; }; for (n++;; flag = true) if (flag) break;"
    " value = twice(n);",
]


def value_of(launch):
    x, y, z = (extent - 1 for extent in launch["grid"])
    return x | y << 30 | z << 45 | (launch["block"][0] - 1) << 60


def values_from_compiler(cases, folder, language):
    functions = "\n".join(f'void run{i}(void) {{ {case} printf("%llu\\n", value); }}' for i, case in enumerate(cases))
    calls = " ".join(f"run{i}();" for i in range(len(cases)))
    source = f"#include <stdbool.h>\n#include <stdio.h>\n{MACROS}{functions}\nint main(void) {{ {calls} }}\n"
    program = folder / "reference"
    command = [os.environ.get("CC", "cc"), "-w", "-x", language, "-", "-o", program]
    subprocess.run(command, input=source, text=True, check=True)
    return [int(line) for line in subprocess.check_output([program]).split()]


def cuda_source(cases, on_device):
    """Each case is on one line, from FIRST_LINE on."""
    lines = [MACROS]
    for i, case in enumerate(cases):
        body = f"{{ {case} probe{i}<<<{SHAPE}>>>(); }}"
        caller = f"__global__ void parent{i}() {body} void run{i}() {{ parent{i}<<<1, 1>>>(); }}"
        probe = f"__global__ void probe{i}() {{ extern __shared__ int pool[]; pool[threadIdx.x] = 0; }}"
        lines.append(f"{probe} {caller}\n" if on_device else f"{probe} void run{i}() {body}\n")
    return "".join(lines)


def assert_agrees_with_compiler(cudalint, folder, cases, side, language):
    result = lint_texts(cudalint, folder, {"cases.cu": cuda_source(cases, side == "device")})["cases.cu"]

    launches = {f["line"]: f["witness"]["launch"] for f in result.findings if f["rule"] == "dynamic-shared-missing"}
    evaluated = {cases[line - FIRST_LINE]: value_of(launch) for line, launch in launches.items()}
    assert evaluated == dict(zip(cases, values_from_compiler(cases, folder, language)))


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("side", ["host", "device"])
@pytest.mark.parametrize("generate", [statements, control_flow])
def test_evaluator_agrees_with_c(cudalint, tmp_path, generate, side, seed):
    rng = random.Random(f"{side} {seed}")
    assert_agrees_with_compiler(cudalint, tmp_path, [generate(rng) for _ in range(CASES_PER_SEED)], side, "c")


@pytest.mark.parametrize("side", ["host", "device"])
def test_evaluator_agrees_with_cxx(cudalint, tmp_path, side):
    cases = [f"unsigned long long value = 1; bool flag = false; int n = 3; {case}" for case in CXX_CASES]
    assert_agrees_with_compiler(cudalint, tmp_path, cases, side, "c++")
