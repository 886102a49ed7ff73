#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
__global__ void k(int *out) {
  using Reduce = cub::BlockReduce<int, 64>;
  __shared__ Reduce::TempStorage storage;
  int sum = Reduce(storage).Sum(out[blockIdx.x * 64 + threadIdx.x]);
  if (threadIdx.x == 0) out[1024] = sum; // expect: global-race
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<4, 64>>>(out);
}
