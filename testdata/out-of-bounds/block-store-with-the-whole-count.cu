#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
__global__ void k(int *out, int n) {
  using Store = cub::BlockStore<int, 64, 2>;
  __shared__ Store::TempStorage storage;
  int items[2] = {1, 2}, start = blockIdx.x * 128;
  Store(storage).Store(out + start, items, n); // expect: out-of-bounds
}
void run() {
  int *out;
  cudaMalloc(&out, 300 * sizeof(int));
  k<<<3, 64>>>(out, 300);
}
