#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
__global__ void k(int *out) {
  using Reduce = cub::BlockReduce<int, 64>;
  __shared__ Reduce::TempStorage storage[2];
  int sum = Reduce(storage[threadIdx.y]).Sum(out[threadIdx.y * 64 + threadIdx.x]);
  if (threadIdx.x == 0) out[1024 + threadIdx.y] = sum;
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, dim3(64, 2)>>>(out);
}
