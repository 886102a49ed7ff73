#include <cmath>

__global__ void clear(int *x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 0; }  // expect: out-of-bounds

int main() {
  const int n = 1000;
  int *x;
  cudaMalloc(&x, n * sizeof(int));
  clear<<<(int)std::ceil(n / 256.0), 256>>>(x);  // expect: out-of-bounds
  return cudaDeviceSynchronize();
}
