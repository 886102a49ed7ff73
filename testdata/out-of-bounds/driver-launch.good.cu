#include <cuda.h>
#include <cuda_runtime.h>
#include <stdlib.h>

extern "C" __global__ void number(int *data) { data[blockIdx.x * blockDim.x + threadIdx.x] = 1; }

void run(CUmodule module) {
    CUfunction kernel;
    cuModuleGetFunction(&kernel, module, "number");
    CUdeviceptr data;
    cuMemAlloc(&data, 1000 * sizeof(int));
    void *arguments[] = {&data};
    cuLaunchKernel(kernel, 4, 1, 1, 250, 1, 1, 0, nullptr, arguments, nullptr);
}
