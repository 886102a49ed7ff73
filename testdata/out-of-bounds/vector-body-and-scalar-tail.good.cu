__global__ void clear(float *x, int n) {
  const int first = blockIdx.x * blockDim.x + threadIdx.x, stride = gridDim.x * blockDim.x;
  for (int i = first; i < n / 4; i += stride) reinterpret_cast<float4 *>(x)[i] = float4{};
  if (first < n % 4) x[n - 1 - first] = 0;
}

void run(int n) {
  float *x;
  cudaMalloc(&x, n * sizeof(float));
  clear<<<8, 128>>>(x, n);
  cudaFree(x);
}
