#include <cuda.h>
#include <cuda_runtime.h>
#include <stdlib.h>

void words() {
    CUdeviceptr counts;
    cuMemAlloc(&counts, 256 * sizeof(int));
    cuMemsetD32(counts, 1000, 256);
}

void second_half(const float *host) {
    CUdeviceptr data;
    cuMemAlloc(&data, 1024);
    cuMemcpyHtoD(data + 512, host, 512);
}
