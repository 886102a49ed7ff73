// The check keeps the warps within the array.
#include <cstdlib>

__global__ void first_of_warps(float *values) {
  __shared__ float firsts[8];
  if (threadIdx.x % 32 == 0) firsts[threadIdx.x / 32] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = firsts[0];
}

int main(int, char **argv) {
  const int threads = atoi(argv[1]);
  if (threads < 32 || threads > 256) return 1;
  float *values;
  cudaMalloc(&values, 1024 * sizeof(float));
  cudaMemset(values, 0, 1024 * sizeof(float));
  first_of_warps<<<1, threads>>>(values);
}
