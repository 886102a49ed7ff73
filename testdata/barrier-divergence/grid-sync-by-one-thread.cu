#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void k(int *x, int n) {
  cg::grid_group grid = cg::this_grid();
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  x[i] = n;
  if (threadIdx.x == 0) grid.sync();  // expect: barrier-divergence
}

void run(int *x) {
  int n = 128;
  void *args[] = {&x, &n};
  cudaLaunchCooperativeKernel((void *)k, 4, 64, args);
}
