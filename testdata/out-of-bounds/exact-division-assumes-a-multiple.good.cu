__global__ void clear(float *x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

void run(int n) {
  float *x;
  cudaMalloc(&x, n * sizeof(float));
  clear<<<n / 256, 256>>>(x);
  cudaFree(x);
}
