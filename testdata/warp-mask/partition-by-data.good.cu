#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;
__global__ void k(int *out) {
  auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  for (int i = threadIdx.x; i < 256; i += 64) {
    int v = out[i];
    auto part = cg::binary_partition(tile, v & 1);
    if (v & 1) {
      int sum = cg::reduce(part, v, cg::plus<int>());
      if (part.thread_rank() == 0) atomicAdd(out + 1024, sum);
    }
    part.sync();
  }
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 64>>>(out);
}
