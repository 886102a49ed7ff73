#include <cub/warp/warp_reduce.cuh>
__global__ void k(int *out) {
  using Reduce = cub::WarpReduce<int, 32>;
  __shared__ Reduce::TempStorage storage;
  int v = out[threadIdx.x];
  if (threadIdx.x < 16) v = Reduce(storage).Sum(v); // expect: warp-mask
  out[threadIdx.x] = v;
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 32>>>(out);
}
