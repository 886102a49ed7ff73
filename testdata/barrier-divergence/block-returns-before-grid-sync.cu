#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void k(int *x, int n) {
  cg::grid_group grid = cg::this_grid();
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  if (i < n) x[i] = i;
  grid.sync();  // expect: barrier-divergence
  if (i < n) x[n + i] = x[n - 1 - i];
}

void run(int *x) {
  int n = 128;
  void *args[] = {&x, &n};
  cudaLaunchCooperativeKernel((void *)k, 4, 64, args);
}
