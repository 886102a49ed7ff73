#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void k(int *x, int n) {
  cg::grid_group grid = cg::this_grid();
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int j = i; j < 768; j += 256) {
    if (j < n) x[j] = j;
    grid.sync();
  }
}

void run(int *x) {
  int n = 640;
  void *args[] = {&x, &n};
  cudaLaunchCooperativeKernel((void *)k, 4, 64, args);
}
