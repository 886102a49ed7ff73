__global__ void total(float *sums, int width) { sums[blockIdx.x * width + threadIdx.x] = 0; }

void run(int rows, int width) {
  float *sums;
  cudaMalloc(&sums, rows * 16 * sizeof(float));
  total<<<rows, 16>>>(sums, width);
}
