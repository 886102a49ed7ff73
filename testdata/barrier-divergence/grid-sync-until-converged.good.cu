#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void k(int *x, int n) {
  cg::grid_group grid = cg::this_grid();
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  while (true) {
    if (i == 0) x[0] /= 2;
    grid.sync();
    if (x[0] < n) break;
    grid.sync();
  }
}

void run(int *x) {
  int n = 128;
  void *args[] = {&x, &n};
  cudaLaunchCooperativeKernel((void *)k, 4, 64, args);
}
