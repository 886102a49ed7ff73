#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void reverse(int *x) {
  cg::grid_group grid = cg::this_grid();
  const int value = x[grid.size() - 1 - grid.thread_rank()];
  grid.sync();
  x[grid.thread_rank()] = value;
}

void run(int *x) {
  void *args[] = {&x};
  cudaLaunchCooperativeKernel((void *)reverse, 4, 64, args);
}
