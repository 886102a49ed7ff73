__global__ void k(int *out) {
  unsigned mine = threadIdx.x < 16 ? 0xffffu : 0xffff0000u;
  out[threadIdx.x] = out[32 + __popc(__ballot_sync(mine, 1))]; // expect: out-of-bounds
}
void run() {
  int *out;
  cudaMalloc(&out, 48 * sizeof(int));
  k<<<1, 32>>>(out);
}
