#include <cstdlib>

__global__ void fill(int *x) { x[threadIdx.x] = 1; }

int main() {
  int *host = static_cast<int *>(malloc(4096)), *mapped;
  cudaHostRegister(host, 4096, cudaHostRegisterMapped);
  cudaHostGetDevicePointer(&mapped, host, 0);
  fill<<<1, 256>>>(mapped);
  fill<<<1, 256>>>(host + 256);
  cudaDeviceSynchronize();
  cudaHostUnregister(host);
  free(host);
}
