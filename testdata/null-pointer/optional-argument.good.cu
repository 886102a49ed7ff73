__global__ void k(int *out, const int *bias) {
  out[threadIdx.x] += bias ? bias[threadIdx.x] : 0;
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 64>>>(out, nullptr);
}
