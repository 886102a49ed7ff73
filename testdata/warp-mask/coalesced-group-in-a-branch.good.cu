#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;
__global__ void k(int *out) {
  if (threadIdx.x % 3 == 0) {
    auto group = cg::coalesced_threads();
    int base = 0;
    if (group.thread_rank() == 0) base = atomicAdd(out, group.size());
    out[1 + group.shfl(base, 0) + group.thread_rank()] = group.shfl_down(base, 1);
    group.sync();
  }
  if (out[2048 + threadIdx.x] > 0) {
    auto group = cg::coalesced_threads();
    int sum = cg::reduce(group, 1, cg::plus<int>());
    if (group.thread_rank() == 0) atomicAdd(out + 1024, sum);
  }
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 64>>>(out);
}
