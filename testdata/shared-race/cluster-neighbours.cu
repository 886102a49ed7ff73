// flags: -arch=sm_90
// Another block's shared memory is used between two barriers of the cluster.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void __cluster_dims__(2) unordered(int *out) {
  __shared__ int mine[64];
  cg::cluster_group cluster = cg::this_cluster();
  cluster.sync();
  mine[threadIdx.x] = blockIdx.x;
  __syncthreads();
  out[blockIdx.x * 64 + threadIdx.x] = cluster.map_shared_rank(mine, cluster.block_rank() ^ 1)[threadIdx.x]; // expect: shared-race
  cluster.sync();
}

__global__ void __cluster_dims__(4, 1, 1) leaves_early(int *out) {
  __shared__ int part[64];
  cg::cluster_group cluster = cg::this_cluster();
  part[threadIdx.x] = blockIdx.x;
  cluster.sync();
  int sum = 0;
  for (unsigned rank = 0; rank < cluster.num_blocks(); rank++) sum += *cluster.map_shared_rank(&part[threadIdx.x], rank); // expect: shared-race #2
  out[blockIdx.x * 64 + threadIdx.x] = sum;
}

__global__ void __cluster_dims__(4, 1, 1) histogram(const int *in, int *out) {
  __shared__ int bins[64];
  cg::cluster_group cluster = cg::this_cluster();
  bins[threadIdx.x] = 0;
  __syncthreads();
  const int bin = in[blockIdx.x * 64 + threadIdx.x] & 255;
  atomicAdd(cluster.map_shared_rank(bins, bin / 64) + bin % 64, 1); // expect: shared-race #3
  cluster.sync();
  atomicAdd(&out[cluster.block_rank() * 64 + threadIdx.x], bins[threadIdx.x]);
}

__global__ void __cluster_dims__(4, 1, 1) gathers(int *out) {
  __shared__ int slots[4];
  cg::cluster_group cluster = cg::this_cluster();
  cluster.sync();
  if (threadIdx.x == 0) cluster.map_shared_rank(slots, 0)[0] = blockIdx.x; // expect: shared-race #4
  cluster.sync();
  if (cluster.thread_rank() == 0) out[blockIdx.x / 4] = slots[0];
}

void run(int *in, int *out) {
  unordered<<<8, 64>>>(out);
  leaves_early<<<8, 64>>>(out);
  histogram<<<8, 64>>>(in, out);
  gathers<<<8, 64>>>(out);
}
