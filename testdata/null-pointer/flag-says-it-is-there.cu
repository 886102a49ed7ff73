__global__ void k(int *out, const int *bias, bool has_bias) {
  if (has_bias) out[threadIdx.x] += bias[threadIdx.x]; // expect: null-pointer
}
void run(int *out) { k<<<1, 64>>>(out, nullptr, true); }
