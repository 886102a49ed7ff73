"""What the rules propose: a fix in the program's own names where it holds for every build and caller, else none."""

import pytest


def kernel(body, parameters="int *d", element="int", head=""):
    return f"{head}__global__ void k({parameters}) {{\n  extern __shared__ {element} s[];\n  {body}\n}}\n"


def host(launch, parameters="int *d", head=""):
    return f"{head}void run({parameters}) {{\n  {launch};\n}}\n"


EACH = "s[threadIdx.x] = 1; d[threadIdx.x] = s[threadIdx.x];"
RUN = host("k<<<1, 64>>>(d)")
THREADS = host("k<<<1, threads>>>(d)", "int *d, int threads") + "void call(int *d) { run(d, 64); }\n"
HALO = """int t = threadIdx.x; s[t + R] = 1;
  if (t < R) { s[t] = 0; s[t + R + blockDim.x] = 0; }
  __syncthreads(); d[t] = s[t] + s[t + 2 * R];"""
REDUCE = """unsigned t = threadIdx.x; s[t] = d[t]; __syncthreads();
  for (unsigned i = blockDim.x / 2; i > 0; i >>= 1) { if (t < i) s[t] += s[t + i]; __syncthreads(); }
  if (t == 0) d[0] = s[0];"""
TEMPLATE = kernel("T *p = (T *)s; p[threadIdx.x] = 1; d[threadIdx.x] = p[threadIdx.x];", "T *d", "unsigned char",
                  "template <class T> ")
INSTANCES = "template void run<float>(float *);\ntemplate void run<double>(double *);\n"
REAL = "#ifdef WIDE\ntypedef double real;\n#else\ntypedef float real;\n#endif\n"

SIZES = {
    "literal": (kernel(EACH) + RUN, ", 64 * sizeof(int)"),
    "zero before a stream": (kernel(EACH) + host("k<<<1, 64, 0, 0>>>(d)"), "64 * sizeof(int)"),
    "parameter": (kernel(EACH) + THREADS, ", threads * sizeof(int)"),
    "no caller in sight": (kernel(EACH) + host("k<<<1, n>>>(d)", "int *d, int n"), ", n * sizeof(int)"),
    "macro": ("#define BLOCK 64\n" + kernel(EACH) + host("k<<<1, BLOCK>>>(d)"), ", BLOCK * sizeof(int)"),
    "macro with a sum": ("#define B 32 + 32\n" + kernel(EACH) + host("k<<<1, B>>>(d)"), ", (B) * sizeof(int)"),
    "reduction": (kernel(REDUCE) + THREADS, ", threads * sizeof(int)"),
    "dim3": (kernel("s[threadIdx.y * blockDim.x + threadIdx.x] = 1;") + host("dim3 b(8, 4); k<<<1, b>>>(d)"),
             ", b.x * b.y * sizeof(int)"),
    "dim3 in place": (kernel("s[threadIdx.y * blockDim.x + threadIdx.x] = 1;") + host("k<<<1, dim3(8, 4)>>>(d)"),
                      ", 32 * sizeof(int)"),
    "radius as a macro": ("#define R 3\n" + kernel(HALO) + RUN, ", (64 + 2 * R) * sizeof(int)"),
    "radius as an argument": (kernel(HALO, "int *d, int R") + host("k<<<1, 64>>>(d, r)", "int *d, int r")
                              + "void call(int *d) { run(d, 3); }\n", ", (64 + 2 * r) * sizeof(int)"),
    "radius of a template": (kernel(HALO, head="template <int R> ") + host("const int w = 3; k<w><<<1, 64>>>(d)"),
                             ", (64 + 2 * w) * sizeof(int)"),
    "local constant": ("#define N 3\n" + kernel("const int R = N; " + HALO) + RUN, ", (64 + 2 * N) * sizeof(int)"),
    "strided loop": (kernel("for (int i = threadIdx.x; i < n; i += blockDim.x) s[i] = 1;", "int *d, int n")
                     + host("int bins = 200; k<<<1, 64>>>(d, bins)"), ", bins * sizeof(int)"),
    "guard on the data's length": (kernel("if (threadIdx.x < n) s[threadIdx.x] = 1;", "int *d, int n")
                                   + host("int n = 10; k<<<1, 64>>>(d, n)"), ", 64 * sizeof(int)"),
    "one for each warp": (kernel("if (threadIdx.x % 32 == 0) s[threadIdx.x / 32] = 1;") + THREADS,
                          ", (threads + 31) / 32 * sizeof(int)"),
    "two slices": (kernel("int *b = s + blockDim.x; s[threadIdx.x] = 1; b[threadIdx.x] = 2;") + THREADS,
                   ", 2 * threads * sizeof(int)"),
    "atomic": (kernel("atomicAdd(&s[threadIdx.x], 1);") + RUN, ", 64 * sizeof(int)"),
    "typedef": (REAL + kernel(EACH, element="real") + RUN, ", 64 * sizeof(real)"),
    "array declared twice": (REAL + kernel(EACH, element="float").replace(" k(", " other(")
                             + kernel(EACH, element="real") + RUN, ", 64 * sizeof(real)"),
    "deduced type": (TEMPLATE + host("k<<<1, 64>>>(d)", "U *d", "template <class U> ") + INSTANCES,
                     ", 64 * sizeof(U)"),
    "type deduced from a sum": (TEMPLATE + host("k<<<1, 64>>>(d + 1)", "float *d"), ", 64 * sizeof(*(d + 1))"),
    "given type": (TEMPLATE + host("k<U><<<1, 64>>>(d)", "U *d", "template <class U> ") + INSTANCES,
                   ", 64 * sizeof(U)"),
    "elements for bytes": (kernel(EACH) + THREADS.replace("threads>>>", "threads, threads>>>"),
                           "threads * sizeof(int)"),
    "elements in a local": (kernel(EACH) + host("int n = 64; size_t size = n; k<<<1, n, size>>>(d)"), "size * sizeof(int)"),
    "declared first": ("__global__ void k(int *d);\n" + RUN + kernel(EACH), ", 64 * sizeof(int)"),
    "in a lambda": (kernel(EACH) + host("auto go = [&] { k<<<1, 64>>>(d); }; go()"), ", 64 * sizeof(int)"),
    "among literals and comments": ('const char *text = R"(")";  /* { */\n#define LONG \\\n  {\n' + kernel("// s #if\n" + EACH)
                                    + RUN, ", 64 * sizeof(int)"),
    "cudaLaunchKernel": (kernel(EACH) + host("void *a[] = {&d}; cudaLaunchKernel((void *)k, 1, 64, a, 0, 0)"),
                         "64 * sizeof(int)"),

    "fixed index, free block": (kernel("s[threadIdx.x] = 1; __syncthreads(); d[0] = s[63];") + THREADS, None),
    "index from data": (kernel("s[threadIdx.x] = 1; __syncthreads(); d[64] = s[d[0]];") + RUN, None),
    "other build's access": (kernel(EACH + "\n#ifdef MORE\n  s[threadIdx.x + 64] = 1;\n#endif") + RUN, None),
    "other build's branch": ("#define WIDE 0\n" + kernel("int i = threadIdx.x; if (WIDE) i *= 2; s[i] = 1;") + RUN,
                             None),
    "other build's stride": ("#define WIDE 0\n" + kernel("const int n = WIDE ? 2 : 1; s[threadIdx.x * n] = 1;") + RUN,
                             None),
    "other build's kernel": ("#ifdef WIDE\n" + kernel("s[2 * threadIdx.x] = 1;") + "#else\n" + kernel(EACH)
                             + "#endif\n" + RUN, None),
    "other caller's branch": (kernel(EACH + " if (both) s[threadIdx.x + 64] = 1;", "int *d, bool both")
                              + host("k<<<1, 64>>>(d, both)", "int *d, bool both")
                              + "void call(int *d) { run(d, false); }\n", None),
    "padding macro": ("#define PAD(i) (i)\n" + kernel("int i = PAD(threadIdx.x); s[i] = 1;") + RUN, None),
    "index macro": ("#define I threadIdx.x\n" + kernel("s[I] = 1;") + RUN, None),
    "macro with a loose sum": ("#define R 1 + 1\n" + kernel("s[threadIdx.x + R] = 1;") + RUN, None),
    "changed index": (kernel("int i = threadIdx.x; if (d[0]) i += 64; s[i] = 1;") + RUN, None),
    "used by a callee": ("__device__ void f() { extern __shared__ int s[]; s[threadIdx.x + 64] = 1; }\n"
                         + kernel("s[threadIdx.x] = 1; if (d[0]) f();") + RUN, None),
    "given to a callee": ("__device__ void f(int *p) { p[threadIdx.x + 64] = 1; }\n"
                          + kernel("s[threadIdx.x] = 1; if (d[0]) f(s);") + RUN, None),
    "cast at the access": (REAL + kernel("((real *)s)[threadIdx.x] = 1;", element="float") + RUN, None),
    "kernel's own typedef": (kernel(EACH, element="word").replace("  extern", "  typedef int word; extern") + RUN, None),
    "shadowed type": (REAL + kernel(EACH, element="real") + host("using real = float; k<<<1, 64>>>(d)"), None),
    "shadowed constant": ("const int R = 3;\n" + kernel(HALO) + host("k<<<1, 64>>>(d)", "int *d, int R"), None),
    "undefined macro": ("#define R 3\n" + kernel(HALO) + "#undef R\n" + RUN, None),
    "other namespace": ("namespace a {\nconst int R = 3;\n" + kernel(HALO) + "}\n" + host("a::k<<<1, 64>>>(d)"), None),
    "block with an effect": (kernel(EACH) + host("int n = 64; k<<<1, n++>>>(d)"), None),
    "configuration macro": ("#define SHAPE 1, 64\n" + kernel(EACH) + host("k<<<SHAPE>>>(d)"), None),
    "size that the build sets": ("#define BYTES 0\n" + kernel(EACH) + host("k<<<1, 64, BYTES>>>(d)"), None),
    "kernel by pointer": (kernel(EACH) + host("f<<<1, 64>>>(d)", "int *d, void (*f)(int *)")
                          + "void call(int *d) { run(d, k); }\n", None),
    "count that changes": (kernel(EACH) + host("int n = 64; size_t size = n; if (m) n = 128; k<<<1, n, size>>>(d)", "int *d, int m")
                           + "void call(int *d) { run(d, 0); }\n", None),
    "kernel's own enum": (kernel("enum { R = 3 }; " + HALO) + RUN, None),
    "over the limit": (kernel("s[threadIdx.x * 256] = 1;") + RUN, None),
}


def program(body, before=""):
    return f"#include <cstdlib>\n#include <vector>\n{before}\nint main(int argc, char **) {{\n  {body}\n}}\n"


BUFFERS = "float *h = (float *)calloc(64, 4), *d; cudaMalloc((void **)&d, 256);\n"
WRONG_COPY = "cudaMemcpy(d, h, 256, cudaMemcpyDeviceToHost);"
FILLED = "h[0] = 1; "
CHECK = "#define CHECK(call) do { if ((call) != cudaSuccess) exit(1); } while (0)\n"

CALLS = {
    "copy": (program(BUFFERS + FILLED + WRONG_COPY), "cudaMemcpyHostToDevice"),
    "checked copy": (program("float h[64] = {1}, *d = nullptr; CHECK(cudaMalloc(&d, 256)); "
                             f"CHECK({WRONG_COPY[:-1]}); cudaFree(d); d = nullptr;", CHECK), "cudaMemcpyHostToDevice"),
    "copy from new": (program("float *h = new float[64], *d; cudaMalloc(&d, 64 * sizeof(*d)); " + FILLED + WRONG_COPY),
                      "cudaMemcpyHostToDevice"),
    "copy from a vector": (program("std::vector<float> h(64, 1); float *d; cudaMalloc(&d, 256); " + FILLED
                                   + WRONG_COPY.replace("h,", "h.data(),")), "cudaMemcpyHostToDevice"),
    "free": (program(BUFFERS + "free(d);"), "cudaFree"),
    "cudaFree": (program(BUFFERS + "cudaFree(h);"), "free"),
    "checked release": (program("float *p; cudaMallocHost(&p, 4); CHECK(cudaFree(p));", CHECK), "cudaFreeHost"),
    "ampersand": (program("int one = 1; cudaMemcpyToSymbol(&n, &one, 4);", "__constant__ int n;"), "n"),

    "copy in a helper": (program(BUFFERS + FILLED + "up(d, h);", f"void up(float *d, float *h) {{ {WRONG_COPY} }}"), None),
    "copy of either pointer": (program(BUFFERS + FILLED + "if (argc > 9) { d = h; cudaMalloc(&h, 256); } " + WRONG_COPY),
                               None),
    "copy of a global": (program("float h[64] = {1}; cudaMalloc(&d, 256); " + WRONG_COPY, "float *d;"), None),
    "other build's allocator": (program("float *p;\n#ifdef CPU\n  p = (float *)malloc(4);\n#else\n  cudaMalloc(&p, 4);\n"
                                        "#endif\n  free(p);"), None),
    "allocator in a macro": (program("float *p; GET(&p, 4); free(p);", "#define GET cudaMalloc"), None),
    "allocator in a folded branch": (program("float *p; if (GPU) cudaMalloc(&p, 4); else p = (float *)malloc(4); free(p);",
                                             "#define GPU 1"), None),
    "release in a helper": (program(BUFFERS + "drop(d);", "void drop(float *p) { free(p); }"), None),
    "result that another build checks": (program(BUFFERS + "CHECK(cudaFree(h));", "#define CHECK(call) call"), None),
}


@pytest.mark.parametrize("name", [*SIZES, *CALLS])
def test_proposal(project, name):
    text, expected = {**SIZES, **CALLS}[name]
    path = project.write("a.cu", text)
    findings = project.report("a.cu")["findings"]
    assert findings
    assert [edit["text"] for finding in findings for edit in finding["fix"]] == [expected] * bool(expected)
    if expected:
        assert "is not fixed" not in project.lint("--fix", "a.cu", status=None).stderr
        assert expected in path.read_text() != text
