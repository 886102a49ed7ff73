#include <cstdlib>

__global__ void clear(float *x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > n) return;
  x[i] = 0;  // expect: out-of-bounds
}

int main(int, char **argv) {
  const int n = atoi(argv[1]);
  float *x;
  cudaMalloc(&x, n * sizeof(float));
  clear<<<(n + 255) / 256, 256>>>(x, n);  // expect: out-of-bounds
  return cudaDeviceSynchronize();
}
