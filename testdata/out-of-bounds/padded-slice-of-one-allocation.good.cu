__global__ void twice(const float *x, float *y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] = 2 * x[i];
}

void run(int n) {
  const int blocks = (n + 255) / 256;
  const size_t padded = size_t(blocks) * 256;
  float *all;
  cudaMalloc(&all, 2 * padded * sizeof(float));
  twice<<<blocks, 256>>>(all, all + padded);
  cudaFree(all);
}
