#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;
__global__ void k(float *out) {
  auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  float sum = cg::reduce(tile, threadIdx.x < 50 ? out[threadIdx.x] : 0.f, cg::plus<float>());
  if (tile.thread_rank() == 0) atomicAdd(&out[64], sum);
}
void run() {
  float *out;
  cudaMalloc(&out, 4096 * sizeof(float));
  k<<<1, 64>>>(out);
}
