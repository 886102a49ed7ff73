// flags: -arch=sm_90
// The last block's neighbour is the first.
#include <cooperative_groups.h>

__global__ void __cluster_dims__(4, 1, 1) rotate(int *out) {
  __shared__ int mine[64];
  auto cluster = cooperative_groups::this_cluster();
  mine[threadIdx.x] = blockIdx.x;
  cluster.sync();
  const int *next = cluster.map_shared_rank(mine, (cluster.block_rank() + 1) % 4);
  out[blockIdx.x * 64 + threadIdx.x] = next[threadIdx.x];
  cluster.sync();
}

void run(int *out) { rotate<<<8, 64>>>(out); }
