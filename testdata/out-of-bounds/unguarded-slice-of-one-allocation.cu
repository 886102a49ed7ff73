// The surplus threads stay inside the allocation, and overwrite the slice that follows.
__global__ void twice(const float *x, float *y, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] = 2 * x[i]; // expect: out-of-bounds
}

void run(const float *x, int n) {
  float *all;
  cudaMalloc(&all, (3 * size_t(n) + 1024) * sizeof(float));
  twice<<<(n + 255) / 256, 256>>>(all, all + n, n);
  cudaFree(all);
}
