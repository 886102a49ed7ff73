#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;
__global__ void k(int *out) {
  auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  int v = out[threadIdx.x];
  if (tile.meta_group_rank() < 4) v += tile.shfl_xor(v, 1);
  out[threadIdx.x] = v;
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 64>>>(out);
}
