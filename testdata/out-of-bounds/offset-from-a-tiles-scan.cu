#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;
__global__ void k(int *out) {
  auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  out[cg::inclusive_scan(tile, 2)] = 1; // expect: out-of-bounds
}
void run() {
  int *out;
  cudaMalloc(&out, 64 * sizeof(int));
  k<<<1, 32>>>(out);
}
