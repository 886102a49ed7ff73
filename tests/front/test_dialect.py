"""Code that nvcc accepts and plain clang doesn't must parse whole, and code that is broken must say why."""

import re
import shutil
from pathlib import Path

import pytest
from worker import TOOLKIT, found, needs_toolkit, outcome, parse, with_each_toolkit
from workspace import BAD, KERNEL, MISSING, ROOT

# nvcc 13 compiles each of these.
DIALECT = {
    "attributes only on the declaration": """
        struct V { __host__ __device__ int get() const; };
        int V::get() const { return 1; }
        __global__ void k(int *p);
        __global__ void k(int *p) { *p = V().get(); }""",
    "min and isnan on the host": "int f(float x) { return isnan(x) ? min(1, 2u) : max(x, 2.0); }",
    "shared object with a constructor": """
        #include <cuda/barrier>
        __global__ void k() { __shared__ cuda::barrier<cuda::thread_scope_block> b; b.arrive_and_wait(); }""",
    "spellings of shared": """
        __device__ __shared__ int everywhere;
        __global__ void k() {
          __shared__ alignas(16) float a[4]; static __shared__ int b; extern volatile __shared__ char c[];
          [] { a[0] = 1; }(); b = c[0] + everywhere;
        }""",
    "inline PTX": """
        __device__ float f(float *p, short h, double d) {
          float x; asm volatile("ld.global.f32 %0, [%1];" : "=f"(x) : "l"(p), "h"(h), "d"(d) : "memory");
          asm("st.global.f32 [%1], %0;" :: "f"(x) "l"(p));
          asm("st.global.f32 [%1], %0;" :: "f"(x)
                                           "l"(p)); return x;
        }""",
    "narrowing and register": "void f(long n) { register int r = 1; dim3 grid{n, r}; }",
    "cleared array of run-time length": "int f(int n) { int a[n] = {0}; return a[0]; }",
    "unroll that cannot be honoured": """
        __global__ void k(int *p, int n) {
        #pragma unroll 0
          for (int i = 0; i < n; i++) p[i] = 0;
        #pragma unroll
          p[0] = 1;
        }""",
    "pragma from a macro": """
        #ifdef __CUDA_ARCH__
        #define UNROLL #pragma unroll
        #else
        #define UNROLL
        #endif
        __global__ void k(int *p) {
          UNROLL
          for (int i = 0; i < 4; i++) p[i] = 0;
        }""",
    "no space after the linkage": 'extern "C"__global__ void k() {}',
    "jump past an initialiser": "__global__ void k(int n) { switch (n) { case 0: int x = 1; break; case 1: break; } }",
    "template keyword left out": """
        template <int N> struct Sums { template <int M> static __device__ void run(int *p, int n) { *p = n; } };
        template <int N> __global__ void k(int *p) { Sums<N>::run<N>(p, 1); Sums<N>::run<2>(p, 2); }
        void f(int *p) { k<1><<<1, 1>>>(p); }""",
    "specialisations on other sides than their templates": """
        #define BOTH __host__ __device__
        template <class T> BOTH T both(T);
        template<>__device__ int both(int i) { return i; }
        template <>
        inline float both(float x) { return x; }
        template <class T, class U = decltype(T())> __device__ T device(T x) { return x; }
        template <> __device__ char device(char c) { return c; }
        template <> BOTH int device(int i) { return i; }
        template <> BOTH long device(long i) { return i; }
        template <class T> __global__ void k(T *) {}
        template <> void k(int *p) { *p = both(1) + both(1.f) + device(1) + device('a'); }
        void f(int *p) { k<<<1, 1>>>(p); }""",
    "instantiations without their templates' attributes": """
        template <class T> __host__ __device__ T both(T x) { return x; }
        template
        float both<float>(float);
        template __device__ int both(int);""",
    "static only on a template's definition": "template <bool> int f();\ntemplate <bool> static int f() { return 1; }\ntemplate int f<true>();",
    "braces assigned to a pair of halves": (
        "#include <cuda_fp16.h>\n#include <cuda_bf16.h>\n"
        "__global__ void spread(half2 *pair, half a, nv_bfloat162 *other, nv_bfloat16 b) {\n  *pair = {a, a};\n  *other={b, b};\n}"),
    "a template's parameters repeated in its definition": (
        "namespace kernels { template <class T, int N> __global__ void fill(T *data); }\n"
        "template <class T, int N> __global__ void kernels::fill<T, N>(T *data) { data[threadIdx.x] = N; }"),
    "a warpSize of its own": "const int warpSize = 32;\nint warps(int n) { return n / warpSize; }",
    "offset from a void pointer": "void f(void *p, void *base, int n) { cudaMemset(p + n, 0, 4); cudaFree(base+4); }",
    "noinline beside the C++ library": "#include <memory>\n__noinline__ __device__ int f() { return 1; }",
    "managed variable": "__device__ __managed__ int n = 1;\n__managed__ int m;\nint f() { return n + m; }",
    "exceptions and a replaced operator new": """
        #include <stdexcept>
        struct E : std::exception { const char *what() const noexcept override { throw 1; } };
        void *operator new(size_t n) { return malloc(n); }""",
}

# These need a flag or an older toolkit under nvcc.
CONCEDED = {
    "C++20": "template <class T> concept Small = sizeof(T) < 8;\ntemplate <Small T> __global__ void k(T) {}",
    "device lambda": "template <class F> __global__ void k(F f) { f(); }\nvoid g() { k<<<1, 1>>>([] __device__ {}); }",
    "C++14": "#include <vector>\nusing namespace std;\nint size = 3;\nint f() { return size; }",
    "its own atomicAdd": """
        __device__ double atomicAdd(double *to, double x) { return *to += x; }
        __global__ void k(double *p) { atomicAdd(p, 1.0); }""",
    "surface reference and old intrinsics": """
        #include <texture_fetch_functions.h>
        surface<void, 2> image;
        __global__ void k(float *p) { *p = saturate(int_as_float(1)); syncthreads(); }
        void f(cudaArray_t a) { cudaBindSurfaceToArray(image, a); }""",
    "functional unasked": "std::function<void()> callback;",
    "shuffle without a mask": "__device__ float f(float x) { return __shfl_down(x, 1) + __ballot(x > 0); }",
    "texture reference": """
        texture<float, 2> image;
        __global__ void k(float *p) { *p = tex2D(image, 0.5f, 0.5f); }
        void f(cudaArray_t a) { image.filterMode = cudaFilterModeLinear; cudaBindTextureToArray(image, a); }""",
    "CUDA 12's calls": """
        int f(void *p, cudaDeviceProp d) { cudaMemPrefetchAsync(p, 4, 0); cudaThreadSynchronize(); return d.clockRate; }""",
}


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("headers")


@with_each_toolkit
@pytest.mark.parametrize("name", [*DIALECT, *CONCEDED])
def test_it_parses_whole(project, cache, toolkit, name):
    project.write("a.cu", {**DIALECT, **CONCEDED}[name])
    report = parse(project, "a.cu", toolkit=toolkit, cache=cache)
    assert (report["status"], report["reason"]) == ("complete", "")


@pytest.mark.skipif(not shutil.which("nvcc"), reason="no nvcc")
@pytest.mark.parametrize("name", DIALECT)
def test_nvcc_accepts_the_dialect(project, name):
    project.write("a.cu", DIALECT[name] + "\n")
    project.call("nvcc", "-c", "a.cu")


@with_each_toolkit
@pytest.mark.parametrize("language", ["-xc", "-xc++"])
def test_a_host_file_may_use_what_was_retired(project, cache, toolkit, language):
    project.write("a.c", """#include <cuda_runtime.h>
        #include <cufft.h>
        int f(struct cudaDeviceProp *d, cufftResult r) { cudaThreadSynchronize(); return d->clockRate + (r == CUFFT_PARSE_ERROR); }""")
    assert parse(project, "a.c", language, toolkit=toolkit, cache=cache)["reason"] == ""


@needs_toolkit
def test_what_cub_and_the_driver_dropped(project, cache):
    project.write("a.cu", """#include <cuda.h>
        #include <cub/cub.cuh>
        CUresult start(CUdevice device) { CUcontext context; return cuCtxCreate(&context, 0, device); }
        void sum(int *out, size_t bytes) {
          cub::TransformInputIterator<int, cub::CastOp<int>, cub::CountingInputIterator<int>> in(0, {});
          cub::DeviceReduce::Sum(nullptr, bytes, in, out, CUB_MAX(cub::DivideAndRoundUp(9, 4), 1));
        }""")
    assert parse(project, "a.cu", toolkit=TOOLKIT, cache=cache)["reason"] == ""


def test_cxx14_is_not_conceded_where_a_library_needs_more(project, cache):
    project.write("vendor/new.h", "#include <optional>\nstruct Box { std::optional<int> item; };\n")
    project.write("a.cu", "#include <new.h>\n" + CONCEDED["C++14"])
    assert "'size' is ambiguous" in parse(project, "a.cu", "-isystem", "vendor", cache=cache)["reason"]


@needs_toolkit
def test_what_earlier_releases_of_thrust_included(project, cache):
    project.write("a.cu", "#include <thrust/device_ptr.h>\nint f(thrust::device_ptr<int> p) { return *thrust::max_element(p, p + 4); }")
    assert parse(project, "a.cu", toolkit=TOOLKIT, cache=cache)["reason"] == ""


@with_each_toolkit
def test_thrust_and_cub(project, cache, toolkit):
    report = parse(project, str(Path(__file__).with_name("thrust_and_cub.cu")), toolkit=toolkit, cache=cache)
    assert (report["status"], report["reason"], found(report)) == ("complete", "", [])


def test_every_built_in_header_compiles(project, cache):
    folder = ROOT / "analyzer/parse/headers"
    names = {str(path.relative_to(folder)) for path in folder.glob("*/**/*") if path.is_file()}
    names |= set(re.findall(r"\S+/\S+", (folder / "aliases.txt").read_text()))
    project.write("a.cu", "".join(f"#include <{name.split('/', 1)[1]}>\n" for name in sorted(names) if "stand_in" not in name))
    report = parse(project, "a.cu", cache=cache)
    # An error in a system header shows only as a refusal to precompile it.
    assert report["stats"]["precompiled_headers_reused"] + report["stats"]["precompiled_headers_built"] == 2


@needs_toolkit
def test_built_in_constants_have_the_toolkit_s_values(project, cache):
    text = (ROOT / "analyzer/parse/headers/toolkit/driver_types.h").read_text()
    constants = re.findall(r"\b((?:cuda|CUDA_)\w+)(?: =|) +(-?\d\w*)", text)
    assert len(constants) > 100
    project.write("a.cu", "".join(f"static_assert({name} == {value});\n" for name, value in constants))
    assert parse(project, "a.cu", toolkit=TOOLKIT, cache=cache)["reason"] == ""


@pytest.mark.parametrize("launch", ["reverse << <1, 64 >> > (data)", "::reverse< < <1, 64> > >(data)"])
def test_a_launch_with_spaces_keeps_its_place(project, cache, launch):
    project.write("launch.h", f"void run(int *data) {{\n  {launch};\n}}\n")
    project.write("a.cu", KERNEL + '#include "launch.h"\n')
    report = parse(project, "a.cu", cache=cache)
    assert report["status"] == "complete" and found(report) == [(2, MISSING)]


@pytest.mark.parametrize("shape", ["{1, 1}, 64", "1,{64, 1, 1}", "{n},\n{64}, 0"])
def test_braces_give_a_launch_its_shape(project, cache, shape):
    project.write("launch.h", f"main(int n, char **) {{\n  reverse<<<{shape}>>>(buffer());\n}}\n")
    project.write("a.cu", KERNEL + 'int *buffer();\n#include "launch.h"\n')
    report = parse(project, "a.cu", cache=cache)
    assert report["status"] == "complete" and found(report) == [(2, MISSING)]


def test_this_may_name_a_static_constant(project, cache):
    project.write("a.cu", BAD + """
        template <class T> struct Slot {
          static constexpr bool is_wide = sizeof(T) > 4;
          int words() const { if constexpr (this->is_wide) return 2; else return 1; }
        };
        int words() { return Slot<long>().words(); }""")
    assert parse(project, "a.cu", cache=cache)["status"] == "complete"


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_pack_of_types_may_stand_for_a_template_with_default_values(project, cache, count):
    parameters = ", ".join(f"class T{i}" for i in range(count))
    project.write("a.cu", BAD + f"""
        template <{parameters}, int Buckets = 8> struct Table {{ T0 slots[Buckets]; }};
        template <template <class...> class Kind, class Key>
        using Keyed = Kind<{", ".join(["Key"] * count)}>;
        static_assert(sizeof(Keyed<Table, char>) == 8, "");""")
    assert parse(project, "a.cu", cache=cache)["status"] == "complete"


def test_a_kernel_declared_twice_is_still_a_kernel(project, cache):
    project.write("a.cu", "__global__ void reverse(int *data);\n" + BAD)
    assert found(parse(project, "a.cu", cache=cache)) == [(9, MISSING)]


@with_each_toolkit
def test_pytorch_s_dispatch_instantiates_kernels_without_pytorch(project, cache, toolkit):
    project.write("a.cu", """#include <torch/extension.h>
        #include <ATen/cuda/CUDAContext.h>
        template <class T> __global__ void stage(T *out) { extern __shared__ int row[]; row[threadIdx.x] = 1; }
        torch::Tensor run(torch::Tensor input) {
          TORCH_CHECK(input.is_cuda(), "not on the GPU");
          auto out = torch::zeros({input.size(0), 64}, input.options().dtype(torch::kFloat32));
          AT_DISPATCH_FLOATING_TYPES_AND_HALF(input.scalar_type(), "run", [&] {
            stage<scalar_t><<<1, 64, 0, at::cuda::getCurrentCUDAStream()>>>(out.data_ptr<scalar_t>());
          });
          return out;
        }
        PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("run", &run); }""")
    report = parse(project, "a.cu", toolkit=toolkit, cache=cache)
    assert (report["status"], report["reason"]) == ("complete", "")
    assert report["kernels_seen"] == 1 and MISSING in {rule for _, rule in found(report)}


def test_a_header_alone_that_is_included_in_a_circle(project, cache):
    project.write("b.cuh", '#pragma once\n#include "a.cuh"\n')
    project.write("a.cuh", '#pragma once\n#include "b.cuh"\n' + BAD)
    report = parse(project, "a.cuh", cache=cache)
    assert report["status"] == "complete" and found(report) == [(10, MISSING)]


@pytest.mark.parametrize("text, flags, words", [
    ('#include "sizes.h"', [], "a.cu:1: header 'sizes.h' not found; add -- -I {folder}/lib/include"),
    ("#include <nowhere.h>", [], "header 'nowhere.h' not found; add its folder with -- -I DIR"),
    ("#include <helper_cuda.h>\nint cores = _ConvertSMVer2ArchName(9, 0);", [], "header 'helper_cuda.h' not found"),
    ("#include <cub/nowhere.cuh>", [], "--cuda-path"),
    ("int tile[TILE_SIZE];", [], "-DTILE_SIZE=VALUE"),
    ("template <class T> concept C = true;", ["-std=c++17"], "-std=c++20"),
    ("int x = ;\nint y = ;", [], "a.cu:1: expected expression (and 1 more)"),
    ("template <class T> T f() { return nowhere; }\nint x = f<int>();", [], "a.cu:1: use of undeclared identifier"),
])
def test_a_partial_file_names_the_remedy_and_is_still_analysed(project, cache, text, flags, words):
    project.write("lib/include/sizes.h", "")
    project.write("src/a.cu", text + "\n" + BAD)
    report = parse(project, "src/a.cu", *flags, cache=cache)
    assert report["status"] == "partial" and words.format(folder=project.folder) in report["reason"]
    assert [rule for _, rule in found(report)] == [MISSING]
    assert outcome(report) == outcome(parse(project, "src/a.cu", *flags, cache=False))


def test_a_launch_with_an_error_in_its_settings_gives_no_finding(project, cache):
    project.write("a.cu", KERNEL + "void run(int *data) { reverse<<<1, 64, nowhere()>>>(data); }")
    report = parse(project, "a.cu", cache=cache)
    assert report["status"] == "partial" and found(report) == []


def test_errors_in_system_headers_are_not_the_user_s(project, cache):
    project.write("vendor/odd.h", "inline int odd() { return only_nvcc_knows; }\n")
    project.write("a.cu", "#include <odd.h>\n")
    assert parse(project, "a.cu", "-isystem", "vendor", cache=cache)["status"] == "complete"
    assert parse(project, "a.cu", "-Ivendor", cache=cache)["status"] == "partial"


@with_each_toolkit
def test_nvcc_s_macros(project, cache, toolkit):
    project.write("a.cu", """
        #if !defined(__NVCC__) || !defined(__CUDACC__) || defined(__CUDA__) || defined(cudaMemcpy)
        #error
        #endif
        static_assert(__CUDA_ARCH__ == 750 && CUDA_API_PER_THREAD_DEFAULT_STREAM);
        static_assert(__CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10 == CUDART_VERSION);""")
    options = ["--arch", "75", "--per-thread-stream"]
    assert parse(project, "a.cu", toolkit=toolkit, cache=cache, options=options)["reason"] == ""


@pytest.mark.parametrize("text", [
    "", "\0" * 100, "#include \"a.cu\"\n", "#if 1\n" * 300, "#include <", "/*", "int x = " + "(" * 5000 + "1" + ")" * 5000 + ";",
    "void f(int x) { " + " else ".join(["if (x) x++;"] * 10000) + " }", "int f(int x) { return " + "+".join("x" * 100000) + "; }",
], ids=["empty", "zeros", "itself", "open-ifs", "open-include", "open-comment", "parentheses", "else-if", "sum"])
def test_hostile_text_gets_a_tree(project, cache, text):
    project.write("a.cu", text)
    assert parse(project, "a.cu", cache=cache)["status"] in ("complete", "partial")


@with_each_toolkit
@pytest.mark.parametrize("flags", [["-std=c++03"], ["-D__OPTIMIZE__", "-D_FORTIFY_SOURCE=2"]], ids=["c++03", "fortified"])
def test_flags_that_change_the_system_s_headers(project, cache, toolkit, flags):
    project.write("a.cu", "#include <cstdio>\n#include <vector>\n#ifdef printf\n#error\n#endif\nstd::vector<int> v(1);\n" + BAD)
    report = parse(project, "a.cu", *flags, toolkit=toolkit, cache=cache)
    assert report["reason"] == "" and [rule for _, rule in found(report)] == [MISSING]
