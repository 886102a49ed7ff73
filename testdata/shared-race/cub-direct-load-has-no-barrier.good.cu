#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
__global__ void k(int *out) {
  using Load = cub::BlockLoad<int, 64, 2, cub::BLOCK_LOAD_TRANSPOSE>;
  __shared__ Load::TempStorage storage;
  __shared__ int scale;
  if (threadIdx.x == 0) scale = out[1024];
  int items[2];
  Load(storage).Load(out, items);
  out[128 + threadIdx.x] = items[0] * scale;
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 64>>>(out);
}
