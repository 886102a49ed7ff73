#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;

__global__ void sum(const int *in, int *out) {
  __shared__ int per_warp[4];
  const auto block = cg::this_thread_block();
  const auto warp = cg::tiled_partition<32>(block);
  const int total = cg::reduce(warp, in[block.thread_rank()], cg::plus<int>());
  cg::invoke_one(warp, [&] { per_warp[warp.meta_group_rank()] = total; });
  cg::sync(block);
  if (block.thread_rank() == 0) *out = per_warp[0] + per_warp[1] + per_warp[2] + per_warp[3];
}

void run(const int *in, int *out) { sum<<<1, 128>>>(in, out); }
