#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void reverse(float *x) {
  __shared__ float row[64];
  cg::thread_block block = cg::this_thread_block();
  row[block.thread_rank()] = x[block.thread_rank()];  // expect: shared-race
  cg::tiled_partition<32>(block).sync();
  x[block.thread_rank()] = row[63 - block.thread_rank()];  // expect: shared-race
}

void run(float *x) { reverse<<<1, 64>>>(x); }
