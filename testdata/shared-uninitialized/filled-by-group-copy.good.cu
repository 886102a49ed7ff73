#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
namespace cg = cooperative_groups;

__global__ void reverse(const int *in, int *out) {
  __shared__ int row[128];
  const cg::thread_block block = cg::this_thread_block();
  cg::memcpy_async(block, row, in, sizeof row);
  cg::wait(block);
  out[threadIdx.x] = row[127 - threadIdx.x];
}

void run(const int *in, int *out) { reverse<<<1, 128>>>(in, out); }
