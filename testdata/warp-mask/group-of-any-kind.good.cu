#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;
__device__ int sum(cg::thread_group group, int *s, int v) {
  int rank = group.thread_rank();
  for (int i = group.size() / 2; i; i /= 2) {
    s[rank] = v;
    group.sync();
    if (rank < i) v += s[rank + i];
    group.sync();
  }
  return v;
}
__global__ void k(int *out) {
  __shared__ int s[64];
  auto block = cg::this_thread_block();
  int v = sum(block, s, out[threadIdx.x]);
  cg::thread_group tile = cg::tiled_partition(block, 16);
  v += sum(tile, s + threadIdx.x / 16 * 16, v);
  if (threadIdx.x % 2) v += sum(cg::this_thread(), s, v);
  out[threadIdx.x] = v;
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 64>>>(out);
}
