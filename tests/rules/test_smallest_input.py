"""A finding that rests on run-time sizes gives the smallest that show it, in the program's own names."""

import pytest
from batch_lint import lint_texts

KERNEL = "#include <cstdlib>\n__global__ void k(float *x, int n) {\nint i = blockIdx.x * 256 + threadIdx.x;\n%s\n}\n"
ALLOCATES = "void run(int n) { float *x; cudaMalloc(&x, n * sizeof(float)); k<<<(n + 255) / 256, 256>>>(x, n); }"

# name: (the kernel's body, the host's code, the end of the message)
PROGRAMS = {
    "no_guard": ("x[i] = 0;", ALLOCATES, "writes x[1], past its 4 bytes, with n = 1"),
    "only_the_first_block_is_guarded": (
        "if (i < n || blockIdx.x > 0) x[i] = 0;", ALLOCATES, "writes x[257], past its 1028 bytes, with n = 257"),
    "within_what_the_host_allows": (
        "x[i] = 0;", ALLOCATES.replace("float *x;", "if (n < 100 || n % 4) return; float *x;"), "with n = 100"),
    "a_fixed_array": (
        "__shared__ float s[300];\nfor (int j = threadIdx.x; j < n; j += 256) s[j] = x[j];\n__syncthreads();\nx[i] = s[0];",
        "int main(int argc, char **argv) { if (argc < 2) return 1; int width = atoi(argv[1]); float *x;\n"
        "cudaMalloc(&x, 1 << 20); k<<<1, 256>>>(x, width); }", "writes s[300], past its 1200 bytes, with width = 301"),
    "buffer_out_of_sight": (
        "if (i <= n) x[i] = 0;", "void run(float *y, int count) { k<<<(count + 255) / 256, 256>>>(y, count); }",
        "thread 1 writes x[1], past the data that the grid was rounded up from, with count = 1"),
    "a_barrier": (
        "if (i < n) { x[i] = 0; __syncthreads(); x[i] += 1; }", ALLOCATES, "but thread 1 doesn't, with n = 1"),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_message_gives_the_smallest_input(cudalint, tmp_path, name):
    body, host, ending = PROGRAMS[name]

    findings = lint_texts(cudalint, tmp_path, {"a.cu": KERNEL % body + host})["a.cu"].findings

    assert [finding["message"][-len(ending):] for finding in findings] == [ending]
