__global__ void k(int *out, const int *bias) {
  out[threadIdx.x] += bias[threadIdx.x]; // expect: null-pointer
}
int main(int argc, char **) {
  int *out, *bias = nullptr;
  cudaMalloc(&out, 256);
  cudaMemset(out, 0, 256);
  if (argc > 1) cudaMallocManaged(&bias, 256);
  k<<<1, 64>>>(out, bias);
}
