"""What is proved of a kernel, under which contract, and what must not be."""

import json
import re
import subprocess
from pathlib import Path

from batch_lint import TESTDATA

ALL = ["bounds", "barriers", "races"]
PRELUDE = """\
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>
#define T threadIdx.x
#define I (blockIdx.x * blockDim.x + threadIdx.x)
"""

# A kernel's body, and how many properties hold when 4 blocks of 64 threads get 256 ints in each buffer, and n is
# anything from 0 to 256. Those that don't hold mostly need data or an n that no run tries.
BODIES = {
    "guarded": ("if (I < n) out[I] = in[I];", 3),
    "strided": ("for (int i = I; i < n; i += gridDim.x * blockDim.x) out[i] = in[n - 1 - i];", 3),
    "halving": ("__shared__ int s[64]; s[T] = in[I]; __syncthreads();"
                "for (int h = 32; h; h /= 2) { if (T < h) s[T] += s[T + h]; __syncthreads(); } if (!T) out[blockIdx.x] = s[0];", 3),
    "halving_from_n": ("__shared__ int s[64]; for (int h = n / 8; h > 0; h >>= 1) { if (T < h) s[T] += s[T + h]; __syncthreads(); }", 3),
    "tiles": ("__shared__ int s[64]; int sum = 0; for (int b = 0; b + 64 <= n; b += 64) { s[T] = in[b + T]; __syncthreads();"
              "sum += s[63 - T]; __syncthreads(); } out[I] = sum;", 3),
    "warp_exchange": ("__shared__ int s[64]; s[T] = in[I]; __syncwarp(); out[I] = s[T ^ 1];", 3),
    "early_return": ("__shared__ int s[64]; if (I >= n) return; s[T] = 1; __syncthreads(); out[I] = s[0];", 3),
    "atomics": ("atomicAdd(&out[in[I] & 255], 1);", 3),
    "checked_data": ("int j = in[I]; if (j >= 0 && j < n) out[I] = in[j];", 3),
    "wraps_on_purpose": ("unsigned j = T - 1; if (j < 63) out[I] = in[j];", 3),
    "either_buffer": ("const int *from = n > 9 ? in : out; out[I] = from[I];", 3),
    "same_data_for_all": ("if (in[blockIdx.x] > 0) __syncthreads();", 3),
    "across_warps": ("__shared__ int s[64]; s[T] = 1; __syncwarp(); if (in[0] == 77) out[I] = s[T ^ (n == 201 ? 32 : 1)];", 2),
    "scatter": ("out[in[I] & 255] = T;", 2),
    "atomic_in_block": ("atomicAdd_block(&out[0], 1);", 2),
    "wider_store": ("((short *)out)[I * 2] = 1; if (in[0] == 77 && T == 9) ((long long *)out)[in[1] & 1] = 2;", 2),
    "barrier_on_own_data": ("if (in[I] > 0) __syncthreads();", 1),
    "break_on_own_data": ("for (int r = 0; r < n; r++) { __syncthreads(); if (in[I] == r) break; }", 1),
    "changing_flag": ("if (out[0] > 0) __syncthreads(); atomicAdd(out, 1);", 1),
    "read_twice": ("if (out[0] >= 0 && out[0] < 256) atomicAdd(&out[out[0]], 1);", 0),
    "negative_remainder": ("atomicAdd(&out[in[I] % 256], 1);", 0),
    "overflowed": ("int j = in[I]; if (j >= 0 && j + 9 < 256) atomicAdd(&out[j], 1);", 0),
    "through_union": ("union { int i; float f; } u; u.i = 0; u.f = in[I]; atomicAdd(&out[u.i], 1);", 0),
    "through_bytes": ("int j = 0; ((char *)&j)[1] = in[I]; atomicAdd(&out[j], 1);", 0),
    "through_index": ("int j[2] = {0, 0}; j[in[I] & 1] = 256; if (in[0] == 77) atomicAdd(&out[j[0]], 1);", 0),
    "through_table": ("int a = 0, b = 0, *p[2] = {&a, &b}; *p[in[I] & 1] = 256; if (in[0] == 77) atomicAdd(&out[a], 1);", 0),
    "carried": ("int j = 0; for (int r = 0; r < n; r++) { atomicAdd(&out[j], 1); if (in[r]) j += 2; }", 0),
    "from_assembly": ('int j = 0; asm("mov.u32 %0, %%clock;" : "=r"(j)); atomicAdd(&out[j], 1);', 0),
    "with_goto": ("int j = 0; again: atomicAdd(&out[j], 1); if (in[j++]) goto again;", 0),
}

KERNEL = "__global__ void k(int *out, int n) { if ((int)T < n) out[T] = 1; }\n"
LAUNCH = "k<<<1, 64>>>(out, n);"

# Host code around a buffer of 8 ints and an n of 8, and whether every launch is then known to fit.
HOSTS = {
    "plain": ("", LAUNCH, True),
    "in_helper": ("void run(int *out, int n) {" + LAUNCH + "}", "for (int r = 0; r < argc; r++) run(out, n - r);", True),
    "clamped": ("", "n = std::min(n, atoi(argv[1]));" + LAUNCH, True),
    "checked": ("", "n = atoi(argv[1]); if (n > 8) return 1;" + LAUNCH, True),
    "vector": ("", "std::vector<int> v(n); n = v.size();" + LAUNCH, True),
    "grown_vector": ("", "std::vector<int> v(n); while (rand()) v.push_back(1); n = v.size();" + LAUNCH, False),
    "scanned": ("", 'scanf("%d", &n);' + LAUNCH, False),
    "copied_back": ("", "cudaMemcpy(&n, out, 4, cudaMemcpyDeviceToHost);" + LAUNCH, False),
    "through_global": ("int *seen; void grow() { *seen += rand(); }", "seen = &n; grow();" + LAUNCH, False),
    "later_round": ("", "while (rand()) { " + LAUNCH + " n += rand() % 2; }", False),
    "escapes_in_a_later_round": ("int *seen;", "while (rand()) { if (seen) *seen = rand();" + LAUNCH + " seen = &n; }", False),
    "code_out_of_sight": ("void elsewhere();", LAUNCH + " elsewhere();", False),
    "at_exit": ("int *out, n; void last() {" + LAUNCH + "}", LAUNCH + " atexit(last);", False),
    "callback": ("", "auto run = [=](int n) {" + LAUNCH + "}; run(n); std::vector<int> v(3, rand());"
                 "std::for_each(v.begin(), v.end(), run);", False),
    "static_object": ("struct Early { int *out, n; Early() {" + LAUNCH + "} } early;", LAUNCH, False),
    "static_destructor": ("struct Late { int *out, n; ~Late() {" + LAUNCH + "} }; static Late late;", LAUNCH, False),
    "initialiser": ("int *out, n; static int early = [] {" + LAUNCH + " return 0; }();", LAUNCH, False),
    "initialiser_calls_helper": ("int run(int *out, int n) {" + LAUNCH + " return 0; } static const int early = run(0, rand());",
                                 "run(out, n);", False),
    "static_local": ("int run(int *out, int n) {" + LAUNCH + " return 0; }", "run(out, n); static int once = run(out, rand());", False),
    "default_argument": ("int run(int *out, int n) {" + LAUNCH + " return 0; } void use(int = run(0, rand())) {}", "run(out, n); use();", False),
    "virtual": ("struct A { virtual void run(int *, int) {} }; struct B : A { void run(int *out, int n) {" + LAUNCH + "} };",
                LAUNCH + " B b; A *a = &b; a->run(out, rand());", False),
    "owned_by_library": ("struct Late { int *out, n; ~Late() {" + LAUNCH + "} };",
                         LAUNCH + " { Late own{out, n}; } std::vector<Late> v(1);", False),
}

CONTRACTS = {
    "(float *out, const float *in, int n) { int i = I; if (i < n) out[i] = in[i + 1]; }":
        {"at least n floats in 'out'", "at least n + 1 floats in 'in'", "no other buffer overlapping 'out'",
         "blockDim.x * gridDim.x - 1 <= INT_MAX", "n >= 0", "blockDim.y == 1"},
    "(float *out) { __shared__ float s[256]; s[T] = T; __syncthreads(); out[I] = s[255 - T]; }":
        {"blockDim.x <= 256", "at least blockDim.x * gridDim.x floats in 'out'"},
    "(float *out, int rows, int cols, int pitch) { int r = blockIdx.x; if (r < rows) for (int c = T; c < cols; c += blockDim.x)"
    " out[r * pitch + c] = 0; }": {"pitch >= cols"},
    "(float *out, const float *table, const int *ids) { out[T] = table[ids[T]]; }":
        {"no negative value in 'ids'", "at least max(ids) + 1 floats in 'table'", "gridDim.x == 1"},
    "(int *out) { extern __shared__ int s[]; s[T] = 1; out[T] = s[T]; }":
        {"at least 4 * blockDim.x bytes of dynamic shared memory"},
}

# No contract may mend these by assuming the fault away.
FAULTS = {
    "(int *out, int n) { out[(int)I - 1] = 0; }": "bounds",
    "(int *out, int n) { if (I < n) out[T * 2654435761u >> 31] = T; }": "races",
    "(int *out, int n) { if (T < n) __syncthreads(); }": "barriers",
    "(int *out, const int *ids) { out[ids[I]] = T; }": "races",
    "(int *out, int n) { for (int c = 0; c <= n; c++) out[I * n + c] = T; }": "races",
}


def kernels_in(cudalint, paths, *options):
    run = subprocess.run([cudalint, "--cuda-path", "none", "--format", "json", *options, *paths], capture_output=True)
    files = {Path(file["file"]).resolve(): file for file in json.loads(run.stdout)["files"]}
    return [files[path.resolve()]["kernels"] for path in paths]


def first_kernels(cudalint, folder, texts, *options):
    paths = [folder / f"{number}.cu" for number in range(len(texts))]
    for path, text in zip(paths, texts.values()):
        path.write_text(PRELUDE + text + "\n")
    return {name: kernels[0] for name, kernels in zip(texts, kernels_in(cudalint, paths, *options))}


def proved_outright(kernel):
    return [] if any(" == " in phrase for phrase in kernel["assumes"]) else kernel["proved"]


def test_kernels_are_proved_as_far_as_they_are_right(cudalint, tmp_path):
    main = ("int main(int n, char **) { if (n < 0 || n > 256) return 1; int *out, *in; cudaMalloc(&out, 1024);"
            " cudaMalloc(&in, 1024); k<<<4, 64>>>(out, in, n); }")
    texts = {name: f"__global__ void k(int *out, const int *in, int n) {{ {body} }}\n{main}" for name, (body, _) in BODIES.items()}
    kernels = first_kernels(cudalint, tmp_path, texts)

    assert {name: proved_outright(kernel) for name, kernel in kernels.items()} == {
        name: ALL[:count] for name, (_, count) in BODIES.items()}


def test_the_contract_goes_only_if_every_launch_is_known(cudalint, tmp_path):
    texts = {name: f"{KERNEL}{before}\nint main(int argc, char **argv) {{ int *out, n = 8; cudaMalloc(&out, 32); {body} }}"
             for name, (before, body, _) in HOSTS.items()}
    kernels = first_kernels(cudalint, tmp_path, texts)

    assert {name: proved_outright(kernel) == ALL for name, kernel in kernels.items()} == {
        name: fits for name, (*_, fits) in HOSTS.items()}


def test_contracts_say_what_a_caller_must_give(cudalint, tmp_path):
    kernels = first_kernels(cudalint, tmp_path, {text: f"__global__ void k{text}" for text in CONTRACTS}, "--thorough")

    for text, kernel in kernels.items():
        assert kernel["proved"] == ALL and CONTRACTS[text] <= set(kernel["assumes"]), text


def test_no_contract_restates_the_property(cudalint, tmp_path):
    kernels = first_kernels(cudalint, tmp_path, {text: f"__global__ void k{text}" for text in FAULTS}, "--thorough")

    assert {text: kernel["unproved"]["property"] for text, kernel in kernels.items()} == FAULTS


def test_no_bug_would_have_been_proved(cudalint):
    """A finding withdraws a proof, but with --thorough the proof is tried all the same, and the clash is told.
    Only a whole program has a proof with no contract, which no finding can agree with."""
    bug = re.compile(r"expect: (out-of-bounds|dynamic-shared-(too-small|missing)|barrier-divergence|(shared|global)-race)")
    paths = [path for path in sorted(TESTDATA.glob("*/*.cu")) if bug.search(text := path.read_text()) and " main(" in text]
    messages = {(path.name, kernel["name"]): kernel.get("unproved", {}).get("message", "")
                for path, kernels in zip(paths, kernels_in(cudalint, paths, "--thorough")) for kernel in kernels}

    assert any("goes wrong" in message for message in messages.values())
    assert [place for place, message in messages.items() if "fault in cudalint" in message] == []
