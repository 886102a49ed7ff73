__global__ void k(int *out, const int *bias) {
  out[threadIdx.x] += bias[threadIdx.x]; // expect: null-pointer
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 64>>>(out, nullptr);
}
