#include <cstdlib>

__global__ void clear(float *x) {
  x[blockIdx.x * 256 + threadIdx.x] = 0; // expect: out-of-bounds
}

int main(int argc, char **argv) {
  if (argc < 2) return 1;
  float *x;
  cudaMalloc(&x, atoi(argv[1]) * sizeof(float));
  clear<<<1024, 256>>>(x);
}
