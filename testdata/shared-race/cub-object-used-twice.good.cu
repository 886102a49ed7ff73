#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
__global__ void k(int *out) {
  using Reduce = cub::BlockReduce<int, 128>;
  __shared__ Reduce::TempStorage storage;
  Reduce reduce(storage);
  int v = out[threadIdx.x], sum = reduce.Sum(v);
  __syncthreads();
  int top = reduce.Reduce(v, [](int a, int b) { return max(a, b); });
  if (threadIdx.x == 0) out[1024] = sum + top;
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 128>>>(out);
}
