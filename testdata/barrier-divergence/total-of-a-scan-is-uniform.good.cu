#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
__global__ void k(int *out) {
  using Scan = cub::BlockScan<int, 64>;
  __shared__ Scan::TempStorage storage;
  for (int round = 0; round < 4; round++) {
    int before, total;
    Scan(storage).ExclusiveSum(out[round * 64 + threadIdx.x], before, total);
    if (total == 0) break;
    out[round * 64 + threadIdx.x] = before;
    __syncthreads();
  }
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 64>>>(out);
}
