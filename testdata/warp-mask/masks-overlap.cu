__global__ void k(int *out) {
  unsigned mask = threadIdx.x < 16 ? ~0u : 0xffff0000u;
  out[threadIdx.x] = __ballot_sync(mask, out[threadIdx.x] > 0); // expect: warp-mask
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 32>>>(out);
}
