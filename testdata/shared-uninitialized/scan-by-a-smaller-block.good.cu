// Each prefix follows from the threads before it, but the total needs them all.
#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
__global__ void k(int *out) {
  using Scan = cub::BlockScan<int, 256>;
  __shared__ Scan::TempStorage storage;
  int v = out[threadIdx.x], total = 0;
  Scan(storage).InclusiveSum(v, v);
  out[threadIdx.x] = v + total;
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 128>>>(out);
}
