__global__ void k(int *out) {
  int same = 1;
  __match_all_sync(~0u, threadIdx.x / 32, &same);
  if (same) out[threadIdx.x] = 1; // expect: out-of-bounds
}
void run() {
  int *out;
  cudaMalloc(&out, 16 * sizeof(int));
  k<<<1, 32>>>(out);
}
