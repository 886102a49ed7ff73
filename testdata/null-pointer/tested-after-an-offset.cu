__global__ void k(int *out, const int *bias) {
  const int *row = bias + blockIdx.x * 64;
  if (row) out[blockIdx.x * 64 + threadIdx.x] = row[threadIdx.x]; // expect: null-pointer
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<4, 64>>>(out, nullptr);
}
