__global__ void k(int *out) {
  int sums[8];
  memset(sums, 0, 16 * sizeof(int)); // expect: out-of-bounds
  out[threadIdx.x] = sums[threadIdx.x % 8];
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 32>>>(out);
}
