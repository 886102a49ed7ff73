"""A barrier, a guard, a cast or a rounded grid is offered where it is right for every build and caller, and else not.

Each case is the mended text, with what the fix adds between « and », and what it removes between ‹ and ›.
"""

import re

import pytest

INDEX = "  int i = blockIdx.x * blockDim.x + threadIdx.x;\n"


def shared(body, head="", launch="k<<<4, 64>>>(d, 4)"):
    return (f"{head}__global__ void k(int *d, int n) {{\n  __shared__ int s[64];\n  int t = threadIdx.x;\n"
            f"  d += 64 * blockIdx.x;\n{body}}}\nvoid run(int *d) {{ {launch}; }}\n")


def vector(body, head="", parameters="float *a, int n", launch="k<<<(n + 255) / 256, 256>>>(a, n)", more=""):
    return (f"{head}__global__ void k({parameters}) {{\n{body}}}\n"
            f"void run(float *out) {{\n  const int n = 1000;\n  float *a;\n  cudaMalloc(&a, n * sizeof(float));\n"
            f"  {launch};\n{more}  cudaMemcpy(out, a, n * sizeof(float), cudaMemcpyDeviceToHost);\n}}\n")


def wide(body):
    return (f"__global__ void k(char *a, int w) {{\n  int row = blockIdx.x;\n{body}}}\n"
            "void run() {\n  char *a;\n  cudaMalloc(&a, 5LL << 30);\n  k<<<5, 1>>>(a, 1 << 30);\n}\n")


def floored(launch, body=INDEX + "  if (i < n) a[i] = 1;\n", head=""):
    return (f"{head}__global__ void k(float *a, int n) {{\n{body}}}\n"
            f"void run(float *out, int n) {{\n  float *a;\n  cudaMalloc(&a, n * sizeof(float));\n  {launch};\n"
            "  cudaMemcpy(out, a, n * sizeof(float), cudaMemcpyDeviceToHost);\n}\n"
            "void call(float *out) { run(out, 1000); }\n")


WRITE, READ = "  s[t] = d[t];\n", "  d[t] = s[63 - t];\n"
SYNC = "«  __syncthreads();\n»"
ROUND = "    s[t] = d[t] + r;\n    __syncthreads();\n    d[t] = s[63 - t];"
IMAGE = """__global__ void k(float *a, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = threadIdx.y + blockDim.y * blockIdx.y;«
  if (y >= h || x >= w) return;»
  int at = y * w + x;
  a[at] = 1;
}
void run() {
  float *a;
  cudaMalloc(&a, 32 * 20 * sizeof(float));
  k<<<dim3(2, 2), dim3(16, 16)>>>(a, 32, 20);
}
"""
GUARD = INDEX[:-1] + "«\n  if (i >= n) return;»\n"
CLEAR_AND_LAUNCH = "cudaMemset(a, 0, n * sizeof(float));\n  k<<<(n + 255) / 256, 256>>>(a, n)"

CASES = {
    "shared-race": {
        "between two statements": shared(WRITE + SYNC + READ),
        "outside a thread's condition": shared(WRITE + SYNC + "  if (t < 32) {\n  " + READ + "  }\n"),
        "under a block's condition": shared("  if (blockIdx.x < n) {\n" + WRITE + SYNC + READ + "  }\n"),
        "after a block's return": shared("  if (blockIdx.x >= n) return;\n" + WRITE + SYNC + READ),
        "before a pragma": shared(WRITE + SYNC + "#pragma unroll\n  for (int j = 0; j < 2; j++) d[t] += s[63 - t];\n"),
        "before a helper": shared(WRITE + SYNC + "  d[t] = get(s, t);\n", "__device__ int get(int *s, int t) { return s[63 - t]; }\n"),
        "on one line": shared("  s[t] = d[t]; «__syncthreads(); »d[t] = s[63 - t];\n"),
        "end of a loop": shared("  for (int r = 0; r < n; r++) {\n" + ROUND + " // use«\n    __syncthreads();»\n  }\n"),
        "loop without braces": shared(WRITE + "  __syncthreads();\n  for (int h = 32; h > 0; h /= 2)« {»\n"
                                      "    if (t < h) s[t] += s[t + h];«\n    __syncthreads();\n  }»\n  if (t == 0) d[0] = s[0];\n"),
        "no: under a thread's condition": shared("  if (t < 16 * n) {\n" + WRITE + READ + "  }\n"),
        "no: after a thread's return": shared("  if (t >= 16 * n) return;\n" + WRITE + READ),
        "no: a condition on data": shared("  if (d[t] >= 0 || n) {\n" + WRITE + READ + "  }\n"),
        "no: a flag that some threads set": shared("  bool on = true;\n  if (t > 99) on = false;\n  if (on) {\n" + WRITE + READ + "  }\n"),
        "no: a thread's own loop": shared("  for (int r = t; r < 64; r += 64) {\n" + WRITE + READ + "  }\n"),
        "no: a later break": shared("  for (int r = 0; r < n; r++) {\n" + WRITE + READ + "  if (t > 99) break;\n  }\n"),
        "no: a return in another build": shared("#ifdef TAIL\n  if (t > 9) return;\n#endif\n" + WRITE + READ),
        "no: a return in another instantiation": shared("  if (TAIL && t > 9) return;\n" + WRITE + READ, "template <bool TAIL> ",
                                                        "k<false><<<4, 64>>>(d, 4)"),
        "no: one statement": shared(WRITE + "  __syncthreads();\n  s[t] += s[63 - t];\n  d[t] = 0;\n"),
        "no: two branches": shared("  if (t < 32) s[t] = 1; else d[t] = s[63 - t];\n"),
    },
    "out-of-bounds": {
        "tail": vector(GUARD + "  a[i] = 1;\n"),
        "two axes": IMAGE,
        "one too many": vector(INDEX + "  if (i ‹<=›«<» n) a[i] *= 2;\n", launch=CLEAR_AND_LAUNCH),
        "one too few leave": vector(INDEX + "  if (i ‹>›«>=» n) return;\n  a[i] *= 2;\n", launch=CLEAR_AND_LAUNCH),
        "no: the allocation may be short": vector(INDEX + "  if (i <= n) a[i] = i;\n"),
        "no: a barrier follows": vector(INDEX + "  a[i] = 1;\n  __syncthreads();\n"),
        "no: a shuffle follows": vector(INDEX + "  a[i] = __shfl_xor_sync(~0u, i, 1);\n"),
        "no: a helper votes": vector(INDEX + "  a[i] = vote(i);\n", "__device__ int vote(int i) { return __any_sync(~0u, i); }\n"),
        "no: a barrier in another build": vector(INDEX + "  a[i] = 1;\n#ifdef WAIT\n  __syncthreads();\n#endif\n"),
        "no: no count": vector(INDEX + "  a[i] = 1;\n", parameters="float *a", launch="k<<<4, 256>>>(a)"),
        "no: equal by chance": vector(INDEX + "  a[i] = n;\n"),
        "no: two candidates": vector(INDEX + "  a[i] = 1;\n", parameters="float *a, int n, int m", launch="k<<<4, 256>>>(a, n, n)"),
        "no: another caller means otherwise": vector(INDEX + "  a[i] = 1;\n", more="  k<<<2, 256>>>(a, 0);\n"),
        "no: a neighbour": vector(INDEX + "  a[i + 1] = 1;\n"),
    },
    "index-overflow": {
        "in a subscript": wide("  a[«(long long)»row * w] = 1;\n"),
        "unsigned": wide("  a[«(size_t)»blockIdx.x * w + threadIdx.x] = 1;\n"),
        "in brackets": wide("  a[«(long long)»(row + 0) * w] = 1;\n"),
        "widened too late": wide("  size_t at = «(long long)»row * w;\n  a[at] = 1;\n"),
        "kept in a local": wide("  const ‹int›«long long» at = «(long long)»row * w;\n  a[at] = 1;\n"),
        "no: the local is passed on": wide("  int at = row * w;\n  a[at] = 1;\n  printf(\"%d\", at);\n"),
        "no: two locals": wide("  int at = row * w, b = 1;\n  a[at] = b;\n"),
        "no: it counts on wrapping": wide("  a[(blockIdx.x - 1 + 1) * w] = 1;\n"),
    },
    "incomplete-coverage": {
        "in the launch": floored("k<<<«(»n« + 255)» / 256, 256>>>(a, n)"),
        "by name": floored("int threads = 256, blocks = «(»n« + threads - 1)» / threads;\n  k<<<blocks, threads>>>(a, n)"),
        "dim3": floored("dim3 block(256), grid(«(»n« + block.x - 1)» / block.x);\n  k<<<grid, block>>>(a, n)"),
        "constant": vector(INDEX + "  if (i >= n) return;\n  a[i] = 1;\n", "#define B 256\n", launch="k<<<«(»n« + B - 1)» / B, B>>>(a, n)"),
        "no: no guard": floored("k<<<n / 256, 256>>>(a, n)", INDEX + "  a[i] = 1;\n")
                        .replace("DeviceToHost);", "DeviceToHost);\n  for (int i = 0; i < n; i++) printf(\"%f\", out[i]);"),
        "no: a guard in one build": floored("k<<<n / 256, 256>>>(a, n)", INDEX + "#ifndef FAST\n  if (i < n)\n#endif\n  a[i] = 1;\n"),
        "no: the count has another use": floored("int blocks = n / 256;\n  k<<<blocks, 256>>>(a, n);\n  printf(\"%d\", blocks)"),
    },
}


def before(case):
    return re.sub(r"«.*?»|[‹›]", "", case, flags=re.S)


def after(case):
    return re.sub(r"‹.*?›|[«»]", "", case, flags=re.S)


@pytest.mark.parametrize("rule, name", [(rule, name) for rule in CASES for name in CASES[rule]])
def test_fix(project, rule, name):
    case = CASES[rule][name]
    source = project.write("a.cu", before(case))
    findings = project.report("a.cu")["findings"]
    assert {finding["rule"] for finding in findings} == {rule}
    if name.startswith("no: "):
        assert [finding["fix"] for finding in findings if finding["fix"]] == []
    else:
        project.lint("--fix", "a.cu")
        assert source.read_text() == after(case)


def test_layout_and_encoding_stay(project):
    case = CASES["shared-race"]["end of a loop"].replace("  ", "\t").replace("\n", "\r\n").replace("use", "déjà vu")
    source = project.write("a.cu", before(case).encode("latin-1"))
    project.lint("--fix", "a.cu")
    assert source.read_bytes() == after(case).encode("latin-1")


def test_one_guard_mends_several_findings(project):
    case = vector(GUARD + "  a[i] = b[i];\n", parameters="float *a, const float *b, int n",
                  launch="float *b;\n  cudaMalloc(&b, n * sizeof(float));\n  k<<<4, 256>>>(a, b, n)")
    source = project.write("a.cu", before(case))
    assert "fixed 2 findings" in project.lint("--fix", "a.cu").stderr
    assert source.read_text() == after(case)
