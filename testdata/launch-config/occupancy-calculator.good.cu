__global__ void clear(int *x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] = 0;
}

void run(int *x, int n) {
  int min_grid = 0, block = 0;
  cudaOccupancyMaxPotentialBlockSize(&min_grid, &block, clear);
  clear<<<(n + block - 1) / block, block>>>(x, n);
}
