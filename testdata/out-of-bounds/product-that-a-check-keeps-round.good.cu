#include <cassert>

__global__ void unguarded(float *x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

void clear_matrix(int rows, int columns) {
  assert(columns % 256 == 0);
  float *x;
  cudaMalloc(&x, rows * columns * sizeof(float));
  unguarded<<<(rows * columns + 255) / 256, 256>>>(x);
  cudaFree(x);
}
