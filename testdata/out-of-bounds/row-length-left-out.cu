__global__ void total(float *sums, int width) { sums[blockIdx.x * width + threadIdx.x] = 0; } // expect: out-of-bounds

void run(int rows, int width) {
  float *sums;
  cudaMalloc(&sums, rows * sizeof(float));
  total<<<rows, 16>>>(sums, width);
}
