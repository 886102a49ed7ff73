#include <cuda.h>

__global__ void byKernel(int *d) {
  extern __shared__ int s[];
  d[threadIdx.x] = s[threadIdx.x] = 1;
}

__global__ void byFunction(int *d) {
  extern __shared__ int s[];
  d[threadIdx.x] = s[threadIdx.x] = 2;
}

void run(int *d) {
#if CUDART_VERSION >= 12080 && __has_include(<crt/host_defines.h>)
  cudaKernel_t kernel;
  cudaGetKernel(&kernel, (const void *)byKernel);
  cudaKernelSetAttributeForDevice(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536, 0);
  byKernel<<<1, 64, 65536>>>(d);

  cudaFunction_t function;
  cudaGetFuncBySymbol(&function, (const void *)byFunction);
  cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 65536);
  byFunction<<<1, 64, 65536>>>(d);
#endif
}
