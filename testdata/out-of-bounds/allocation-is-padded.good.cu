__global__ void clear(float *x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

void run(int n) {
  const int padded = (n + 255) & ~255;
  float *x;
  cudaMalloc(&x, padded * sizeof(float));
  clear<<<(n - 1) / 256 + 1, 256>>>(x);
  cudaFree(x);
}
