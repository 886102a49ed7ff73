#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
__global__ void k(int *out) {
  using Reduce = cub::BlockReduce<int, 256>;
  __shared__ Reduce::TempStorage storage;
  int sum = Reduce(storage).Sum(out[threadIdx.y * 16 + threadIdx.x]); // expect: shared-uninitialized
  if (threadIdx.x + threadIdx.y == 0) out[1024] = sum;
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, dim3(16, 16)>>>(out);
}
