#include <cub/block/block_radix_sort.cuh>
__global__ void k(int *out) {
  using Sort = cub::BlockRadixSort<int, 64, 2>;
  __shared__ Sort::TempStorage storage;
  for (int *row = out; row < out + 256; row += 128) {
    int keys[2] = {row[threadIdx.x], row[64 + threadIdx.x]};
    Sort(storage).Sort(keys);
    row[threadIdx.x] = keys[0];
    __syncthreads();
  }
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 64>>>(out);
}
