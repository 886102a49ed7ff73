#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void __launch_bounds__(256) finish(float *x) {
  const cg::thread_block block = cg::this_thread_block();
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (threadIdx.x / 32 == 0) {  // expect: barrier-divergence
    x[i] = 0;
    block.sync();  // expect: barrier-divergence
  }
  x[i] += 1;
}
