"""Each way to pass over code shows as a gap on the lines that it is true of, and code that is searched for is found."""

import json
import re
import subprocess

import pytest
from batch_lint import ROOT

PRELUDE = "#define T threadIdx.x\n"
RUN = "void run(int *x, int n) { k<<<4, 64>>>(x + 0, n); }"
HEAVY = "for (int i = 0; i < 3; i++) for (int j = 0; j < 3; j++) for (int l = 0; l < 3; l++) { %s }"
WORK = "v = v * x[T + i] + x[T + j] * x[T + l];"


def kernel(body, host=RUN, before=""):
    return f"{PRELUDE}{before}\n__global__ void k(int *x, int n) {{\n{body}\n}}\n{host}\n"


def host(body, before=""):
    return kernel("x[T + 64 * blockIdx.x] = n;", f"{before}\nvoid run(int *x, int n) {{\n{body}\n}}")


def heavy(statements, after=""):
    return "int v = 0;\n" + HEAVY % (WORK * statements) + f"\n{after}"


WIDE = "void run(int *x, int n) { k<<<4, 1024>>>(x, n); }"
# reason: (the program, in which `// gap` marks a line of the gap; the kernel's status)
GAPS = {
    "dead": (kernel("if (n > 5) x[T] = 1; // gap", "void run(int *x) { k<<<1, 64>>>(x, 3); }"), "checked"),
    "inactive": (kernel("#ifdef TRACE\nx[T] = 1; // gap\n#endif"), "checked"),
    "not-parsed": (kernel("x[T + 64 * blockIdx.x] = missing(n); // gap"), "partial"),
    "not-lowered": (kernel("struct Bits { int low : 3; };\n((Bits *)x)[T + 64 * blockIdx.x].low = n; // gap"), "partial"),
    "not-instantiated": ("template <class T> __global__ void k(T *x) { *x = 0; } // gap\n", "skipped"),
    "host-branch": (host("both(x);", "__host__ __device__ void both(int *x) {\n#ifndef __CUDA_ARCH__\n"
                                     "cudaFree(x); // gap\n#endif\n}"), "checked"),
    "instantiation-skipped": (
        PRELUDE + "template <int N> __global__ void k(int *x) { x[T] = N; } // gap\n"
        + "".join(f"template __global__ void k<{n}>(int *);\n" for n in range(400)), "partial"),
    "launch-skipped": (
        kernel(heavy(1), "void one(int *x, int n) { k<<<4, 1024>>>(x, n); } // gap\n"
                          "void run(int *x) { for (int n = 1; n < 100; n *= 2) one(x, n); }"), "partial"),
    "launch-invalid": (host("k<<<0, 64>>>(x, n); // gap\nk<<<1, 64>>>(x, n);"), "partial"),
    "launch-nested": (
        kernel("x[T] = n;", "__global__ void c(int *x) { k<<<1, 1>>>(x, 1); } // gap\n"
                            "__global__ void b(int *x) { c<<<1, 1>>>(x); }\n__global__ void a(int *x) { b<<<1, 1>>>(x); }\n"
                            "void run(int *x) { a<<<1, 1>>>(x); k<<<1, 1>>>(x, 2); }"), "partial"),
    "unknown-kernel": (host("other<<<1, 1>>>(); // gap", "__global__ void other();"), "checked"),
    "not-reached": (kernel("if (T == 1000) x[0] = 1; // gap", ""), "partial"),
    "budget": (kernel(heavy(160, "x[T] = v; // gap"), WIDE), "partial"),
    "trap": (kernel("if (n > 5) __trap();\nx[T] = 1; // gap", "void run(int *x) { k<<<1, 64>>>(x, 9); }"), "partial"),
    "goto": (kernel("int i = 0;\nagain: if (++i < 100000) goto again;\nx[T + 64 * blockIdx.x] = i; // gap"), "partial"),
    "block-skipped": (kernel(heavy(8), WIDE).replace("int n) {\nint v", "int n) { // gap\nint v"), "partial"),
    "unknown-call": (kernel("elsewhere(x); // gap", before="__device__ void elsewhere(int *);"), "partial"),
    "library-call": (kernel("sincosf(1, (float *)x + T, (float *)x + 64 + T); // gap"), "partial"),
    "unknown-ptx": (kernel('asm volatile("frobnicate %0;" :: "l"(x)); // gap'), "partial"),
    "unknown-address": (kernel("__shared__ int s[64];\ns[(int)__sinf(n)] = 1; // gap"), "partial"),
    "excused": (kernel("__shared__ int s;\nif (x[T] == n) s = T; // gap"), "partial"),
    "same-cause": (kernel("__shared__ int s[63];\ns[T] = 1;\ns[T] += 1; // gap"), "partial"),
    "host-not-reached": (host("if (n * n * 3 == 7) cudaFree(x); // gap\nk<<<1, 64>>>(x, n);"), "checked"),
    "host-budget": (host("k<<<1, 64>>>(x, n);\n" + "".join(f"if (n == {n}) cudaFree(x); else\n" for n in range(400))
                         + "if (n == 400) cudaFree(x); // gap"), "checked"),
    "too-many-streams": (host("cudaStream_t s;\n" + "cudaStreamCreate(&s);\n" * 60).replace(
        "void run(int *x, int n) {", "void run(int *x, int n) { // gap"), "checked"),
}

# The overrun on the line marked `// found` is in a place that a plain run of the first and the last block misses.
OVERRUN = "__shared__ int s[64];\n%s s[T + 1] = 1; // found\n%s"
GRID = "void run(int *x, int n) { k<<<dim3(40, 30), 64>>>(x, n); }"
SEARCHES = {
    "one block": kernel(OVERRUN % ("if (blockIdx.x == 17)", ""), GRID),
    "one block of a plane": kernel(OVERRUN % ("if (blockIdx.x == 17 && blockIdx.y == 11)", ""), GRID),
    "one block by its rank": kernel(OVERRUN % ("if (blockIdx.y * gridDim.x + blockIdx.x == 123)", ""), GRID),
    "a range of blocks": kernel(OVERRUN % ("if (blockIdx.x > 10 && blockIdx.x < 14)", ""), GRID),
    "every few blocks": kernel(OVERRUN % ("if (blockIdx.x % 8 == 5)", ""), GRID),
    "below the diagonal": kernel(OVERRUN % ("if (blockIdx.y > blockIdx.x)", ""), GRID),
    "one thread of the grid": kernel(OVERRUN % ("if (blockIdx.x * 64 + T == 1023)", ""), GRID),
    "a block named beforehand": kernel(OVERRUN % ("bool is_chosen = blockIdx.x == 17; if (is_chosen)", ""), GRID),
    "one round": kernel(OVERRUN % ("for (int i = 0; i < 9000; i++) if (i == 777)", "")),
    "one round counting down": kernel(OVERRUN % ("for (int i = 9000; i > 0; i -= 3) if (i == 300)", "")),
    "a range of rounds": kernel(OVERRUN % ("for (int i = 0; i < 9000; i++) if (i > 100 && i < 200)", "")),
    "every few rounds": kernel(OVERRUN % ("for (int i = 0; i < 9000; i++) if ((i + 1) % 128 == 0)", "")),
    "a round of the outer loop": kernel(OVERRUN % ("for (int i = 0; i < 9000; i++) for (int j = 0; j < 2; j++) if (i == 50)", "")),
    "a mode": kernel(OVERRUN % ("if (n == 2)", "")),
    "a case": kernel(OVERRUN % ("switch (n) { case 1: break; case 5: break; case 9:", "}")),
    "a small size": kernel(OVERRUN % ("if (n < 100)", "")),
    "a large size": kernel(OVERRUN % ("if (n > 100000)", "")),
    "two flags": kernel(OVERRUN % ("if (a) x[0] = x[0]; if (b) x[1] = x[1]; if (a && !b)", ""),
                        "void run(int *x, bool a, bool b) { k<<<1, 64>>>(x, a, b); }").replace("int n)", "bool a, bool b)"),
    "past a check": kernel(OVERRUN % ("if (n > 64) __trap();", "")),
    "a mode in global memory": kernel("if (n == 2) x[T + 1] = 1; // found",
                                      "void run(int n) { int *x; cudaMalloc(&x, 256); k<<<1, 64>>>(x, n); }"),
    "a block in global memory": kernel("if (blockIdx.x == 17) x[T + 1] = 1; // found",
                                       "void run(int n) { int *x; cudaMalloc(&x, 256); k<<<40, 64>>>(x, n); }"),
}


def lint(cudalint, tmp_path, text, *options):
    (tmp_path / "a.cu").write_text(text)
    run = subprocess.run([cudalint, "--format", "json", *options, tmp_path / "a.cu"], capture_output=True, text=True)
    return json.loads(run.stdout)


def line_of(text, mark):
    return next(number for number, line in enumerate(text.splitlines(), 1) if line.endswith(mark))


def status_of(report):
    return next(entry["status"] for entry in report["files"][0]["kernels"] if entry["name"] == "k")


# These need several files or a Python file, and are tested with the driver.
GAPS_OF_THE_DRIVER = {"ambiguous-name", "not-joined", "built-at-run-time"}


def test_every_reason_is_tested_and_documented():
    reasons = re.findall(r'^GAP\(\w+, "([\w-]+)"', (ROOT / "analyzer/coverage/gaps.def").read_text(), re.MULTILINE)

    assert set(GAPS) | GAPS_OF_THE_DRIVER == set(reasons)
    assert [reason for reason in reasons if f"| `{reason}` |" not in (ROOT / "docs/coverage.md").read_text()] == []


@pytest.mark.parametrize("reason", GAPS)
def test_gap_is_named(cudalint, tmp_path, reason):
    text, status = GAPS[reason]

    report = lint(cudalint, tmp_path, text)

    gaps = report["files"][0]["gaps"]
    assert reason in {gap["reason"] for gap in gaps if gap["line"] <= line_of(text, "// gap") <= gap["end_line"]}
    assert status_of(report) == status


@pytest.mark.parametrize(("call", "reasons"), [
    ("cudaMemcpyToArray(nullptr, 0, 0, d, 4, cudaMemcpyDeviceToDevice);", ["library-call"]),
    ("elsewhere(d);", ["unknown-call"]),
    ("elsewhere(&n);", []),
])
def test_call_that_no_table_knows_is_a_gap_if_it_gets_cuda_memory(cudalint, tmp_path, call, reasons):
    text = host(f"int *d;\ncudaMalloc(&d, 4);\n{call}\nk<<<1, 64>>>(x, n);", "void elsewhere(int *);")

    assert [gap["reason"] for gap in lint(cudalint, tmp_path, text)["files"][0]["gaps"]] == reasons


@pytest.mark.parametrize("reason", ["launch-skipped", "block-skipped", "instantiation-skipped"])
def test_thorough_closes_a_gap_of_budget(cudalint, tmp_path, reason):
    assert status_of(lint(cudalint, tmp_path, GAPS[reason][0], "--thorough")) == "checked"


@pytest.mark.parametrize("name", SEARCHES)
def test_search_finds_the_line(cudalint, tmp_path, name):
    findings = lint(cudalint, tmp_path, SEARCHES[name])["findings"]

    assert line_of(SEARCHES[name], "// found") in [f["line"] for f in findings if f["rule"] == "out-of-bounds"]


@pytest.mark.parametrize(("rule", "body"), [
    ("shared-race", "s[T] = 1; if (blockIdx.x != 2) __syncthreads(); x[blockIdx.x * 64 + T] = s[63 - T];"),
    ("shared-race", "s[T] = 1; if (n != 3) __syncthreads(); x[blockIdx.x * 64 + T] = s[63 - T];"),
    ("shared-race", "for (int i = 0; i < 5000; i++) { s[T] = i; __syncthreads(); x[blockIdx.x * 64 + T] += s[63 - T];"
                    "if (i == 700) continue; __syncthreads(); }"),
    ("out-of-bounds", "s[T + (blockIdx.x == 2)] = 1;"),
    ("global-race", "if (blockIdx.x == 1 || blockIdx.x == 2) x[T] = blockIdx.x;"),
])
def test_special_case_is_run_though_no_statement_waits_there(cudalint, tmp_path, rule, body):
    findings = lint(cudalint, tmp_path, kernel("__shared__ int s[64];\n" + body))["findings"]

    assert [finding["rule"] for finding in findings] == [rule]


@pytest.mark.parametrize("guard", ["if (blockIdx.x == 40)", "if (blockIdx.x * 64 + T >= 2560)",
                                   "for (int i = 0; i < 9000; i++) if (i == 9000)"])
def test_line_that_no_block_or_round_takes_is_dead(cudalint, tmp_path, guard):
    report = lint(cudalint, tmp_path, kernel(OVERRUN % (guard, ""), GRID))

    assert (report["findings"], status_of(report)) == ([], "checked")
    assert [gap["reason"] for gap in report["files"][0]["gaps"]] == ["dead"]


def test_sizes_differ_and_a_stride_is_small(cudalint, tmp_path):
    text = (PRELUDE + "__global__ void k(int *out, int width, int window, int pad, int stride, int count) {\n"
            "out[count - 1] = 0; }\nvoid run(int width, int window, int pad, int stride) {\n"
            "int count = (width + 2 * pad - window) / stride + 1, *out; cudaMalloc(&out, count * 4);\n"
            "k<<<1, 1>>>(out, width, window, pad, stride, count); }\n")
    path = tmp_path / "sizes.cu"
    path.write_text(text)

    why = subprocess.run([cudalint, "--why", f"{path}:3"], capture_output=True, text=True).stdout

    tried = {name: int(value) for name, value in re.findall(r"(width|window|pad|stride) = (\d+)", why)}
    assert len(set(tried.values())) == 4
    assert max(tried["window"], tried["pad"], tried["stride"]) * 32 <= tried["width"]


def test_finding_on_one_path_says_so(cudalint, tmp_path):
    text = kernel("__shared__ int s[512];\ns[T] = 1;",
                  "void run(int *x, int b) { switch (b) { case 256: case 1024: k<<<1, b>>>(x, 0); } }")

    findings = lint(cudalint, tmp_path, text)["findings"]

    assert [finding["message"].endswith(", with b = 1024") for finding in findings] == [True]


def test_assumptions_are_listed(cudalint, tmp_path):
    report = lint(cudalint, tmp_path, kernel("x[T + 64 * blockIdx.x] = n; asm(\"bar.arrive 1, 64;\");"))

    assert report["files"][0]["kernels"][0]["assumes"] == ["'x' is as large as the kernel needs"]
