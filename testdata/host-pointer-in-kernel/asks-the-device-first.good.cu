#include <cstdlib>
__global__ void clear(int *values) { values[threadIdx.x] = 0; }
int main() {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  int *values;
  if (properties.pageableMemoryAccess)
    values = static_cast<int *>(malloc(32 * sizeof(int)));
  else
    cudaMallocManaged(&values, 32 * sizeof(int));
  clear<<<1, 32>>>(values);
  return cudaDeviceSynchronize();
}
