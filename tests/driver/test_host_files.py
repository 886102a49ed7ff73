"""C and C++ files that use CUDA are linted, in their own language. Others are left alone."""

import re
import shutil

import pytest

from workspace import BAD, GOOD, MISSING, ROOT

SMALL = "allocation-too-small"
BODY = """\
void upload(void) {
  static float host[1000];
  float *device;
  cudaMalloc((void **)&device, 1000);
  cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
  cudaFree(device);
}
"""
HOST = "#include <cuda_runtime.h>\n" + BODY
PLAIN = '#include <stdio.h>\n// cudaMalloc, k<<<1, 1>>>\nconst char *cudaPath = "__global__ void k() {}";\n'
ONLY_C = "#include <stdlib.h>\nint *make(int class) { int *new = malloc(class); return new; }\n"
NOT_CUDA = "#if defined(__CUDACC__) || defined(__CUDA_ARCH__)\n#error host only\n#endif\nstruct blockIdx {} threadIdx;\n"


@pytest.fixture(params=["built-in", "toolkit"])
def with_each_toolkit(request, project):
    if request.param == "toolkit":
        if not shutil.which("nvcc"):
            pytest.skip("no CUDA toolkit")
        project.usual_options = []


@pytest.mark.parametrize("name, own", [("a.c", ONLY_C), ("a.cc", "namespace n {}\n"), ("a.cpp", "#include <vector>\n")])
def test_each_way_in_lints_a_host_file_in_its_language(project, with_each_toolkit, name, own):
    project.write(name, HOST + "#include <cuda.h>\n#include <cublas_v2.h>\n#include <curand.h>\n" + NOT_CUDA + own)
    project.write("plain.c", PLAIN)
    project.write("plain.cpp", PLAIN)
    project.database("../db/compile_commands.json", {file: ["cc", "-c"] for file in (name, "plain.c", "unmade.c")})
    for arguments in (["."], ["-p", "../db"], [name, "plain.c", "plain.cpp"], ["--no-cache", "."]):
        assert [(file, rule) for file, _, rule in project.found(*arguments)] == [(name, SMALL)]
        assert project.files(*arguments) == [name]
    project.script("gcc", "exit 0")
    assert SMALL in project.lint("./gcc", "-c", name).stderr
    assert project.lint("./gcc", "-c", "plain.c").stderr == ""


def test_a_projects_header_shows_the_use(project):
    project.write("include/gpu.h", "#include <cuda_runtime.h>\n#define ALLOCATE cudaMalloc\n#define COPY cudaMemcpy\n")
    project.write("src/a.cpp", '#include "gpu.h"\n' + BODY.replace("cudaMalloc", "ALLOCATE").replace("cudaMemcpy(", "COPY(")
                  .replace("cudaFree(device);", ""))
    assert SMALL in [rule for _, _, rule in project.found(".")]


def test_no_worker_starts_for_a_file_without_cuda(project):
    project.write("plain.cpp", PLAIN)
    project.write("hip.cpp", "#include <hip/hip_runtime.h>\n" + BAD)
    project.write("binary.c", b"\0\1")
    project.wrap_worker("exit 1")
    assert project.files(".", status=0) == project.files("plain.cpp", status=0) == []
    assert "warning: binary.c was not linted" in project.lint("binary.c").stderr
    assert "absent.cpp was not linted" in project.lint("absent.cpp", status=2).stderr


def test_the_compiler_decides_the_language(project):
    project.write("a.c", HOST + "namespace n {}\n")
    project.write("b.c", HOST + "#if __STDC_VERSION__ != 199901\n#error\n#endif\n")
    project.write("c.cpp", BODY + "#ifndef __CUDACC__\n#error\n#endif\n")
    project.database("compile_commands.json", {"a.c": ["g++"], "b.c": ["gcc", "-std=c99"], "c.cpp": ["nvcc", "-x", "cu"]})
    assert [file for file, _, _ in project.found(".")] == ["a.c", "b.c", "c.cpp"]


def test_what_only_c_has_is_followed(project):
    project.write("a.c", """#include <cuda_runtime.h>
typedef struct { int n; float *d; size_t bytes; } Buffer;
static Buffer make(int n) { Buffer b = {.bytes = n * sizeof(float), .n = n}; cudaMalloc((void **)&b.d, b.bytes); return b; }
static void clear(b) Buffer *b; { cudaMemset(b->d, 0, b->n * sizeof(float)); }
void right(void) { Buffer b = make(10), copy = b; clear(&copy); cudaFree(b.d); }
void wrong(void) { Buffer b = make(10), copy = (Buffer){.d = b.d}; cudaFree(b.d); cudaMemset(copy.d, 0, 4); }
""")
    assert project.found(".") == [("a.c", 6, "use-after-free")]


def test_kernels_make_a_file_cuda(project):
    project.write("own.cpp", BAD)
    project.write("kernels.h", BAD)
    project.write("through.cpp", '#include "kernels.h"\n')
    assert project.found(".") == [("kernels.h", 8, MISSING), ("own.cpp", 8, MISSING)]
    assert project.found("--stdin-filename", "new.cpp", stdin=BAD) == [("new.cpp", 8, MISSING)]


def test_a_host_file_does_not_stand_in_for_a_headers_kernels(project):
    project.write("k.cuh", f"#include <cuda_runtime.h>\n#ifdef __CUDACC__\n{BAD}#endif\n")
    project.write("main.cpp", '#include "k.cuh"\n')
    assert project.found(".") == [("k.cuh", 10, MISSING)]


def test_a_host_file_fails_a_run_only_by_losing_a_launch(project):
    project.write("a.cu", GOOD)
    project.write("b.cpp", "#include <cuda_runtime.h>\n#include <absent.h>\nAbsent broken(\n")
    assert "warning: b.cpp was only partly linted" in project.lint(".").stderr
    project.write("c.cpp", "#include <cuda_runtime.h>\nvoid f(void **a) { cudaLaunchKernel(absent, 1, 1, a, 0, 0); }\n")
    project.lint(".", status=2)
    project.wrap_worker('case "$FILE" in *.cpp) kill -SEGV $$;; esac')
    assert "warning: b.cpp was not linted" in project.lint(".").stderr


def test_the_hooks_take_host_files():
    patterns = re.findall(r"files: (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text())
    names = ["a.cu", "a.cuh", "a.c", "a.cc", "a.cpp", "a.cs", "a.cfg"]
    assert [[name for name in names if re.search(pattern, name)] for pattern in patterns] == [names[:5]] * 2
