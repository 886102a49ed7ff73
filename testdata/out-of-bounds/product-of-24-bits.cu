__global__ void clear(float *d, int n) {
  const int i = __mul24(blockIdx.x, blockDim.x) + threadIdx.x;
  d[i] = 0; // expect: out-of-bounds
}

void run(int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  clear<<<(n + 255) / 256, 256>>>(d, n);
  cudaFree(d);
}
