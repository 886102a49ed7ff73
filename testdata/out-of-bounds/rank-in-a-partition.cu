#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;
__global__ void k(int *out) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  auto part = cg::labeled_partition(warp, (int)threadIdx.x % 2);
  atomicAdd(&out[part.thread_rank()], 1); // expect: out-of-bounds
}
void run() {
  int *out;
  cudaMalloc(&out, 8 * sizeof(int));
  k<<<1, 64>>>(out);
}
