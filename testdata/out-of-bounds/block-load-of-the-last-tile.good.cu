#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
__global__ void k(const int *in, int *sum, int n) {
  using Load = cub::BlockLoad<int, 64, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  __shared__ Load::TempStorage storage;
  int items[4], start = blockIdx.x * 256;
  Load(storage).Load(in + start, items, n - start, 0);
  atomicAdd(sum, items[0] + items[3]);
}
void run(int *sum, int n) {
  int *in;
  cudaMalloc(&in, n * sizeof(int));
  k<<<(n + 255) / 256, 64>>>(in, sum, n);
}
