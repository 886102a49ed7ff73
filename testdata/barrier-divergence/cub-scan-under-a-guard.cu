#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
__global__ void k(int *out) {
  using Scan = cub::BlockScan<int, 64>;
  __shared__ Scan::TempStorage storage;
  int v = out[threadIdx.x];
  if (threadIdx.x < 40) Scan(storage).InclusiveSum(v, v); // expect: barrier-divergence
  out[threadIdx.x] = v;
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 64>>>(out);
}
