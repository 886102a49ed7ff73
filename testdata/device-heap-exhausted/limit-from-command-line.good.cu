#include <cstdlib>

__global__ void create(float **cells) { *cells = new float[16 << 20]; }

int main(int, char **argv) {
  cudaDeviceSetLimit(cudaLimitMallocHeapSize, strtoull(argv[1], nullptr, 10));
  float **cells;
  cudaMalloc(&cells, sizeof *cells);
  create<<<1, 1>>>(cells);
  return cudaDeviceSynchronize();
}
