#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void reverse_groups(int *x) {
  __shared__ int slices[8][16];
  const auto tile = cg::tiled_partition<16>(cg::this_thread_block());
  int *mine = slices[tile.meta_group_rank()];
  mine[tile.thread_rank()] = x[threadIdx.x];
  cg::sync(tile);
  x[threadIdx.x] = mine[15 - tile.thread_rank()];
}

void run(int *x) { reverse_groups<<<1, 128>>>(x); }
