// A tile counts its bits from its own first lane.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;
__global__ void k(int *out) {
  auto tile = cg::tiled_partition<4>(cg::this_thread_block());
  atomicAdd(&out[tile.ballot(1)], 1); // expect: out-of-bounds
}
void run() {
  int *out;
  cudaMalloc(&out, 15 * sizeof(int));
  k<<<1, 64>>>(out);
}
