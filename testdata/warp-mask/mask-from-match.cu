__global__ void k(int *out) {
  unsigned peers = __match_any_sync(~0u, threadIdx.x % 3);
  out[threadIdx.x] = __shfl_sync(peers, out[threadIdx.x], 0); // expect: warp-mask
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 32>>>(out);
}
