__global__ void unguarded(float *x) {
  x[blockIdx.x * blockDim.x + threadIdx.x] = 0; // expect: out-of-bounds
}

__global__ void one_too_many(float *x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n) x[i] = 0; // expect: out-of-bounds #2
}

void clear_matrix(int rows, int columns) {
  float *x;
  cudaMalloc(&x, rows * columns * sizeof(float));
  unguarded<<<(rows * columns + 255) / 256, 256>>>(x);
  cudaFree(x);
}

void clear_volume(int depth, int rows, int columns) {
  const int n = depth * rows * columns;
  float *x;
  cudaMalloc(&x, n * sizeof(float));
  one_too_many<<<(n + 255) / 256, 256>>>(x, n);
  cudaFree(x);
}
