#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;
__global__ void k(int *out) {
  auto block = cg::this_thread_block();
  auto warp = cg::tiled_partition<32>(block);
  auto quad = cg::tiled_partition<4>(block);
  atomicAdd(&out[quad.meta_group_rank()], 1); // expect: out-of-bounds
}
void run() {
  int *out;
  cudaMalloc(&out, 8 * sizeof(int));
  k<<<1, 64>>>(out);
}
