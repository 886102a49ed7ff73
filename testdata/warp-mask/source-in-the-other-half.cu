__global__ void k(int *out) {
  unsigned mine = threadIdx.x < 16 ? 0xffffu : 0xffff0000u;
  out[threadIdx.x] = __shfl_xor_sync(mine, out[threadIdx.x], 16); // expect: warp-mask
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 32>>>(out);
}
