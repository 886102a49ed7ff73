#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void k(int *x) {
  __shared__ int stage[128];
  const int t = threadIdx.x;
  auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  stage[t] = x[t];
  tile.sync();
  tile.sync();
  x[t] = stage[t ^ 7];
}

void run(int *x) { k<<<1, 64>>>(x); }
