#include <cassert>

__global__ void clear(float *x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

static void clear_new(int n) {
  float *x;
  cudaMalloc(&x, n * sizeof(float));
  clear<<<(n + 127) / 128, 128>>>(x);
  cudaFree(x);
}

void asserted(int n) {
  assert(n % 128 == 0);
  clear_new(n);
}

void tested(int n) {
  if (n & 255) return;
  clear_new(n);
}

void scaled(int pages) { clear_new(pages * 1024); }
