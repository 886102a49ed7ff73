__global__ void clear(float *x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

void run(int n) {
  int padded;
  for (padded = 256; padded < n; padded <<= 1) {}
  float *x;
  cudaMalloc(&x, padded * sizeof(float));
  clear<<<padded / 256, 256>>>(x);
  cudaFree(x);
}
