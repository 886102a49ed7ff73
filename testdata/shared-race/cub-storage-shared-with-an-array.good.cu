#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
__global__ void k(int *out) {
  using Reduce = cub::BlockReduce<int, 128>;
  __shared__ union {
    Reduce::TempStorage reduce;
    int values[128];
  } storage;
  int sum = Reduce(storage.reduce).Sum(out[threadIdx.x]);
  __syncthreads();
  storage.values[threadIdx.x] = sum;
  __syncthreads();
  out[threadIdx.x] = storage.values[0];
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 128>>>(out);
}
