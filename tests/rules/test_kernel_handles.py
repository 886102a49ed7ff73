"""A kernel's limit on dynamic shared memory can be raised through a handle of the runtime or the driver."""

import pytest
from batch_lint import lint

# The built-in declarations lack these. Only a system header declares library functions.
API = """
#pragma GCC system_header
#include <cuda.h>
typedef struct CUkern_st *cudaKernel_t;
extern "C" cudaError_t cudaGetKernel(cudaKernel_t *, const void *);
extern "C" cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t, cudaFuncAttribute, int, int);
extern "C" cudaError_t cudaGetFuncBySymbol(CUfunction *, const void *);
extern "C" CUresult cuFuncSetAttribute(CUfunction, int, int);
extern "C" CUresult cuKernelSetAttribute(int, int, cudaKernel_t, int);
"""
PROGRAM = """
#include "handles.h"
__global__ void other() {}
__global__ void k(int *d) { extern __shared__ int s[]; d[threadIdx.x] = s[threadIdx.x] = 1; }
int main() { int *d; cudaMalloc(&d, 256); OPT_IN k<<<1, 64, 65536>>>(d); return cudaDeviceSynchronize(); }
"""
KERNEL = "cudaKernel_t h; cudaGetKernel(&h, (const void *){});"
OPT_INS = [
    KERNEL + "cudaKernelSetAttributeForDevice(h, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536, 0);",
    KERNEL + "cuKernelSetAttribute(8, 65536, h, 0);",
    "CUfunction f; cudaGetFuncBySymbol(&f, (const void *){}); cuFuncSetAttribute(f, 8, 65536);",
]


@pytest.mark.parametrize("opt_in", OPT_INS)
@pytest.mark.parametrize(("kernel", "is_refused"), [("k", False), ("other", True)])
def test_an_opt_in_holds_for_the_kernel_of_its_handle(cudalint, tmp_path, opt_in, kernel, is_refused):
    (tmp_path / "handles.h").write_text(API)
    path = (tmp_path / "a.cu").resolve()
    path.write_text(PROGRAM.replace("OPT_IN", opt_in.format(kernel)))

    result = lint(cudalint, [path], "--cuda-path", "none")[path]

    assert result.status == "complete"
    assert ("dynamic-shared-limit" in {finding["rule"] for finding in result.findings}) == is_refused
