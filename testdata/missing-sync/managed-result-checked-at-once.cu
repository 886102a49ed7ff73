#include <cstdlib>

__global__ void iota(int *x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] = i;
}

int main(int, char **argv) {
  const int n = atoi(argv[1]);
  int *x;
  cudaMallocManaged(&x, n * sizeof(int));
  iota<<<(n + 255) / 256, 256>>>(x, n);  // expect: missing-sync
  if (cudaGetLastError() != cudaSuccess) return 2;
  for (int i = 0; i < n; ++i)
    if (x[i] != i) return 1;  // expect: missing-sync
}
