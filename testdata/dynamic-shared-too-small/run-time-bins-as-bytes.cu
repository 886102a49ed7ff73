#include <cstdlib>

__global__ void stage_table(const int *table, int *out, int bins) {
  extern __shared__ int local[];
  for (int b = threadIdx.x; b < bins; b += blockDim.x) local[b] = table[b];  // expect: dynamic-shared-too-small
  __syncthreads();
  if (threadIdx.x == 0) *out = local[bins - 1];  // expect: dynamic-shared-too-small
}

int main(int argc, char **argv) {
  const int bins = argc > 1 ? atoi(argv[1]) : 0;
  if (bins <= 0) return 1;
  int *table, *out;
  cudaMalloc(&table, bins * sizeof(int));
  cudaMalloc(&out, sizeof(int));
  stage_table<<<1, 64, bins>>>(table, out, bins);  // expect: dynamic-shared-too-small
  return cudaDeviceSynchronize();
}
