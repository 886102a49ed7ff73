#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;
__global__ void k(int *out) {
  auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  __shared__ int s[32];
  s[threadIdx.x] = out[threadIdx.x];
  int sum = cg::reduce(tile, 1, cg::plus<int>());
  tile.sync();
  out[threadIdx.x] = s[31 - threadIdx.x] + sum;
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 32>>>(out);
}
