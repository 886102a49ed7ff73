__global__ void k(int *out) {
  int count = __syncthreads_count(threadIdx.x % 4 == 0);
  if (threadIdx.x == 0) out[count] = 1; // expect: out-of-bounds
}
void run() {
  int *out;
  cudaMalloc(&out, 16 * sizeof(int));
  k<<<1, 64>>>(out);
}
