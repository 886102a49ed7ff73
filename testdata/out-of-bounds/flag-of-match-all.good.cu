__global__ void k(int *out) {
  int same = 1;
  __match_all_sync(~0u, threadIdx.x / 16, &same);
  if (same) out[threadIdx.x] = 1;
}
void run() {
  int *out;
  cudaMalloc(&out, 16 * sizeof(int));
  k<<<1, 32>>>(out);
}
