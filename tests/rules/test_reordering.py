"""The order of kernels, of launches and of host functions changes no finding, however much the others cost."""

import random

import pytest
from batch_lint import lint_texts

HEAVY = """__global__ void NAME(const float *a, const float *b, float *c, int n) {
  __shared__ float left[32][32], right[32][32];
  int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 32 + y, column = blockIdx.x * 32 + x; float sum = 0;
  for (int t = 0; t < n; t += 32) {
    left[y][x] = a[row * n + t + x]; right[y][x] = b[(t + y) * n + column]; __syncthreads();
    for (int k = 0; k < 32; k++) sum += left[y][k] * right[k][x];
    BARRIER
  }
  c[row * n + column] = sum;
}"""
TEMPLATE = "template <int N> __global__ void fill(int *x) { __shared__ int s[N]; s[threadIdx.x] = 1; x[threadIdx.x] = N; }"


def parts(rng):
    """Kernels and launches, of which a few are wrong. Each launch has its own buffers and its own line."""
    kernels = [HEAVY.replace("NAME", f"product{i}").replace("BARRIER", "" if i == 3 else "__syncthreads();") for i in range(6)]
    launches = []
    for i in range(18):
        n, bytes_each = 32 * (i + 2), 1 if i in (7, 16) else 4
        launches.append(f"{{ float *a, *b, *c{i}; cudaMalloc(&a, {n * n * 4}); cudaMalloc(&b, {n * n * 4}); "
                        f"cudaMalloc(&c{i}, {n * n * bytes_each}); "
                        f"product{rng.randrange(3) if i > 5 else i}<<<dim3({n // 32}, {n // 32}), dim3(32, 32)>>>(a, b, c{i}, {n}); }}")
    launches += [f"fill<{size}><<<1, 64>>>(x);" for size in range(63, 75)]
    return [*kernels, TEMPLATE], launches


def as_one_function(launches):
    return ["void run(int *x) {", *launches, "}"]


def as_many_functions(launches):
    return [f"void run{i}(int *x) {{ {launch} }}" for i, launch in enumerate(launches)]


@pytest.mark.parametrize("arrange", [as_one_function, as_many_functions])
@pytest.mark.parametrize("seed", range(2))
def test_order_changes_no_finding(cudalint, tmp_path, arrange, seed):
    rng = random.Random(seed)
    kernels, launches = parts(rng)
    texts = {f"order{i}.cu": "\n".join([*rng.sample(kernels, len(kernels)), *arrange(rng.sample(launches, len(launches))), ""])
             for i in range(4)}

    results = lint_texts(cudalint, tmp_path, texts)

    found = [sorted((finding["rule"], finding["message"]) for finding in result.findings) for result in results.values()]
    assert [rule for rule, _ in found[0]] == ["allocation-too-small"] * 2 + ["out-of-bounds"] + ["shared-race"] * 2
    assert found == [found[0]] * len(texts)
