"""Each excuse silences the candidate that it is for, and not its nearest twin.

In a program, `@{a|b}` reads as `a` where the excuse applies and as `b` where the finding stands, and `// here` marks the line.
"""

import json
import re
import subprocess

import pytest
from batch_lint import ROOT, lint_texts

PRELUDE = "#define T threadIdx.x\n__constant__ int top;\n__device__ void elsewhere();\n__device__ void fill(int *);\n"
RUN = "void run(int *x, int *y, int n) { k<<<1, 64>>>(x, y, n); }"
ALLOCATE = "void run(int *y, int n, int m) { int *x; cudaMalloc(&x, %s); k<<<%s>>>(x, y, %s); }"
ANY_BLOCK = "void run(int *x, int *y, int n, int threads) { k<<<1, @{threads|64}>>>(x, y, n); }"

COPY = 'asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" :: "r"((int)__cvta_generic_to_shared(s + T)), "l"(x + T));'
WAIT = 'asm volatile("cp.async.wait_all;");'

# name: (the kernel's body, the host's code)
PROGRAMS = {
    "unused_value": ("__shared__ int s[64];\nint v = s[T]; // here\nx[T] = @{0|v};", RUN),
    "handed_over": (
        "if (T == 0) { x[0] = 1; __threadfence(); atomicAdd(y, 1); }\n"
        "if (T == 32) { @{while (!atomicAdd(y, 0)) {} __threadfence();|}\nx[1] = x[0]; } // here", RUN),
    "made_up_data": ("if (y[T] > 0 && x[0] @{<= 0|< y[T]}) x[0] = y[T]; // here", RUN),
    "unused_field": (
        "struct Body { int a, b; } *all = (Body *)x;\nBody other = all[63 - T];\nall[T].b = other.@{a|b}; // here", RUN),
    "seen_before": ("x[T * @{(n != 3)|0}] = T; // here", RUN),
    "written_by_other_side": (
        "__shared__ int s;\nif (T == 32) { while (!atomicAdd(y, 0)) {} __threadfence();\nx[0] = s; } // here\n"
        "if (T == 0) { @{s = n;|} __threadfence(); atomicAdd(y, 1); }", RUN),
    "skipped_writes": (
        "__shared__ int s[8192];\nfor (int i = T; i < @{8192|128}; i += 64) s[i] = x[i] * y[i] + x[i + 1] * y[i + 1];\n"
        "__syncthreads();\ny[T] = s[4096 + T]; // here", RUN),
    "index_from_data": ("int i = T;\n@{if (y[0] > 0) |}i += 64;\nx[i] = 1; // here", ALLOCATE % (256, "1, 64", "n")),
    "faulty_index": ("int i = @{2147483647 + (int)T + 1|-1 - (int)T};\nx[i] = 1; // here", ALLOCATE % (256, "1, 64", "n")),
    "size_may_be_capped": (
        "for (int j = 0; j < n; j++) x[blockIdx.x * n + j] = 1; // here",
        ALLOCATE % ("m * @{16 * |}sizeof(int)", "m, 1", "n")),
    "sizes_kept_in_step": ("x[2 * n] = 1; // here", ALLOCATE % ("@{m|n} * sizeof(int)", "1, 1", "n")),
    "empty_by_choice": ("x[T] = 1; // here", ALLOCATE % ("@{m > 7 ? 256 : |}0", "1, 64", "n")),
    "guessed_index": ("int i = T;\n@{if (__sinf(n) > 0) |}i += 64;\nx[i] = 1; // here", ALLOCATE % (256, "1, 64", "n")),
    "guard_may_limit_index": ("@{if (y[T]) |}x[T + 1] = 1; // here", ALLOCATE % (256, "1, 64", "n")),
    "other_block_may_fit": ("x[T] = 1; // here", ALLOCATE % (16, "1, @{m|64}", "n")),
    "smaller_block_may_fit": ("__shared__ int s[16];\ns[T] = 1; // here", ANY_BLOCK),
    "needs_no_fence": (
        "if (T == 0) { x[0] = 1; @{__threadfence();|} atomicAdd(y, 1); }\n"
        "if (T == 32) { while (!atomicAdd(y, 0)) {}\nx[1] = x[0]; } // here", RUN),
    "threads_out_of_step": (
        "__shared__ int s[32];\nif (T >= 32) {\n@{elsewhere();|}\nx[T] = s[T - 32];\n} else {\n"
        "s[T] = 1; // here\n@{elsewhere();|}\n}", RUN),
    "call_may_order": ("__shared__ int s[64];\ns[T] = 1;\n@{|if (T == 5) }elsewhere();\nx[T] = s[63 - T]; // here", RUN),
    "single_block": ("x[T] += 1; // here", "void run(int *x, int *y, int n) { k<<<@{n|2}, 64>>>(x, y, n); }"),
    "may_be_handed_over": (
        "if (T == 0) { x[0] = 1; __threadfence(); atomicAdd(y, 1); }\n"
        "if (T == 32) { @{while (!atomicAdd(y + 1, 0)) {}|}\nx[1] = x[0]; } // here", RUN),
    "fenced_flag": (
        "if (T == 0) { x[0] = 1; @{__threadfence();|} *y = 1; }\nif (T == 32) x[1] = *(volatile int *)y; // here", RUN),
    "may_store_same_value": (
        "__shared__ int s[64], top;\ns[x[T] & 63] = n;\n__syncthreads();\n"
        "if (T == 0) top = @{s[y[0] & 63]|1};\nif (T == 32) top = @{s[y[1] & 63]|2}; // here", RUN),
    "raised_flag": ("if (T == 0 && y[0]) x[0] = @{1|n};\nif (T == 32) y[1] = x[0]; // here", RUN),
    "improves_own_element": ("int v = x[63 - T];\n@{if (v < x[T]) |}x[T] = v; // here", RUN),
    "guard_may_pick_one": ("__shared__ int s;\n@{if (x[T] == n) |}s = T; // here", RUN),
    "data_may_separate": ("if (T == 0 @{&& y[0] > 0|}) x[0] = n;\nif (T == 32 @{&& y[1] > 0|}) y[2] = x[0]; // here", RUN),
    "data_may_fit_slices": (
        "extern __shared__ int s[];\nint *left = s, *right = s + 4;\n"
        "for (int i = T; i < @{y[0]|8}; i += 64) { left[i] = x[i]; right[i] = x[i]; } // here",
        "void run(int *x, int *y, int n) { k<<<1, 64, 512>>>(x, y, n); }"),
    "guard_may_exclude_edge": (
        "__shared__ int s[64];\ns[T] = x[T];\n__syncwarp();\n"
        "if (T > 0 @{&& (int)T > y[T]|}) x[T] = s[T - 1]; // here", RUN),
    "guard_may_pick_edge": (
        "int old = x[T];\nif (T == @{top|5}) x[T + 1] = 1; // here\ny[T] = old;", RUN),
    "peeks_before_atomic": (
        "__shared__ int s;\nif (T == 0) s = 0;\n__syncthreads();\nint old = s;\n"
        "@{atomicCAS(&s, old, T)|atomicAdd(&s, old)}; // here", RUN),
    "threads_may_be_fewer": ("x[0] = T; // here", ANY_BLOCK),
    "member_may_fit_block": (
        "struct Body { int mass, marks[8], moved[64]; } *body = (Body *)x + blockIdx.x;\n"
        "body->moved[T] = body->marks[T]; // here", ANY_BLOCK),
    "written_at_unknown_index": (
        "__shared__ int s[64];\n@{s[x[T]] = 1;|}\n__syncthreads();\ny[T] = s[T]; // here", RUN),
    "written_out_of_sight": (
        "__shared__ int s[64], other[64];\nfill(@{s|other});\n__syncthreads();\ny[T] = s[T]; // here", RUN),
    "guard_may_skip_read": (
        "__shared__ int s[64];\nif (T < 32) s[T] = 1;\n__syncthreads();\n@{if (x[T]) |}y[T] = s[T]; // here", RUN),
    "other_block_may_fill": (
        "__shared__ int s[2048];\ns[T] = 1;\n__syncthreads();\ny[T] = s[1023]; // here", ANY_BLOCK),
    "narrow_block": (
        "if (threadIdx.y == 0) x[T] = __shfl_sync(~0u, n, 0); // here\ny[T + 16 * threadIdx.y] = 1;",
        "void run(int *x, int *y, int n, int w) { if (w > 16) return; k<<<1, dim3(@{w|16}, 2)>>>(x, y, n); }"),
    "size_may_fill_warps": (
        "int i = blockIdx.x * 64 + T;\nif (i >= n) return;\nx[i] = __shfl_xor_sync(~0u, y[i], 16); // here",
        "#include <cstdlib>\nint *x, *y;\nint @{start|main}(int, char **argv) {\n"
        "int n = strtol(argv[1], 0, 10); k<<<(n + 63) / 64, 64>>>(x, y, n); return 0; }"),
    "met_in_other_branch": (
        "int v;\nif (T % 32 < 16) v = __shfl_sync(~0u, T, 20); // here\n"
        "else @{v = __shfl_sync(~0u, T, 20)|return};\nx[T] = v;", RUN),
    "follows_parting": (
        "if (T < 16) __syncthreads();\n@{|__syncthreads();}\nif (T < 32) __syncthreads(); // here", RUN),
    "guard_may_test_alignment": (
        "@{if ((size_t)(x + 1) % 16 == 0) |}((int4 *)(x + 1))[T] = int4{}; // here", ALLOCATE % (4096, "1, 64", "n")),
    "host_may_test_alignment": (
        "((int4 *)x)[T] = int4{}; // here",
        "void run(int *y) { int *x; cudaMalloc(&x, 4096); @{if ((size_t)(x + 1) % 16 == 0) |}k<<<1, 64>>>(x + 1, y, 0); }"),
    "option_may_avoid_pointer": ("@{if (n == 3) |}x[T] = 1; // here", "void run(int *y, int n) { k<<<1, 64>>>(nullptr, y, n); }"),
    "null_by_choice": ("int *p = nullptr;\n@{if (n == 3) p = x;|}\np[T] = 1; // here", RUN),
    "set_in_unparsed_code": (
        "x[T] = 1; // here",
        "void run(int *y, int n) {\nint *x = nullptr;\n@{undeclared();|}\nk<<<1, 64>>>(x, y, n);\n}"),
    "copy_may_be_apart": (f"__shared__ int s[64];\nif (y[T]) {COPY}\n@{{else |}}s[T] = 0; // here\n{WAIT}", RUN),
    "peers_may_signal": (
        '__shared__ int s;\nint at;\nasm("mapa.shared::cluster.u32 %0, %1, 1;" : "=r"(at) : "r"((int)__cvta_generic_to_shared(&s)));\n'
        '@{elsewhere();|}\nasm volatile("ld.shared::cluster.u32 %0, [%1];" : "=r"(x[T]) : "r"(at)); // here', RUN),
    "sizes_unknown": (
        "__shared__ int s;\nif (@{T + blockIdx.x * 64 >= n|T < 2}) s = T; // here",
        "void run(int *x, int *y, int n) { k<<<n / 64, 64>>>(x, y, n); }"),
    "array_is_overrun": ("__shared__ int s[@{63|64}];\ns[T] = 1;\nx[T] = s[(T + 1) % 63]; // here", RUN),
    "copy_is_unwaited": (
        f"__shared__ int s[128];\n{COPY}\n@{{y[T] = s[T];|}}\ns[64 + T] = 1;\ny[T] = s[127 - T]; // here", RUN),
    "same_missing_wait": (f"__shared__ int s[64];\n{COPY}\n@{{y[T] = s[T];|}}\ny[64 + T] = s[T]; // here", RUN),
    "write_is_unordered": (
        "__shared__ int s[128];\ns[T] = 1;\n@{|__syncthreads();}\nx[T] = s[63 - T];\ny[T] = s[64 + T]; // here", RUN),
    "same_overrun": ("__shared__ int s[64];\ns[T + 1] = 1;\n__syncthreads();\ns[@{T + 1|(int)T - 1}] = 2; // here", RUN),
    "same_missing_barrier": (
        "__shared__ int s[128];\ns[T] = 1;\nx[T] = s[63 - T];\n@{|s[64 + T] = 1;}\ny[T] = s[@{T ^ 32|127 - T}]; // here", RUN),
    "same_place": (
        "__shared__ int s[128];\nif (T < 32) s[T] = 1;\n__syncthreads();\n"
        "for (int i = @{0|1}; i < 2; i++) @{|if (i) }x[T] = s[T]; // here", RUN),
}


def program(name, applies):
    body, host = PROGRAMS[name]
    text = f"{PRELUDE}__global__ void k(int *x, int *y, int n) {{\n{body}\n}}\n{host}\n"
    return re.sub(r"@\{((?:[^|{}]|\{\})*)\|([^|{}]*)\}", r"\1" if applies else r"\2", text)


def marked_line(text):
    return next(number for number, line in enumerate(text.splitlines(), 1) if line.endswith("// here"))


def test_every_excuse_has_a_program():
    table = (ROOT / "analyzer/device/triage/excuses.def").read_text()

    assert re.findall(r"^EXCUSE\((\w+),", table, re.MULTILINE) == list(PROGRAMS)


@pytest.mark.parametrize("name", PROGRAMS)
def test_excuse_applies(cudalint, tmp_path, name):
    path = tmp_path / "excused.cu"
    path.write_text(program(name, applies=True))
    line = marked_line(path.read_text())

    run = subprocess.run([cudalint, "--format", "json", "--why", f"{path}:{line}"], capture_output=True, text=True)

    assert f"excused by {name}:" in run.stderr
    at_line = [finding for finding in json.loads(run.stdout)["findings"] if finding["line"] == line]
    assert len(at_line) == (name == "same_place")


@pytest.mark.parametrize("name", PROGRAMS)
def test_twin_is_reported(cudalint, tmp_path, name):
    text = program(name, applies=False)

    findings = lint_texts(cudalint, tmp_path, {"twin.cu": text})["twin.cu"].findings

    assert marked_line(text) in {place["line"] for finding in findings for place in (finding, *finding["related"])}
