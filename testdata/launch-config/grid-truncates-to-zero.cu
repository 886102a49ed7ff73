__global__ void clear(int *x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] = 0;
}

int main() {
  const int n = 100, threads = 256;
  int *x;
  cudaMalloc(&x, n * sizeof(int));
  clear<<<n / threads, threads>>>(x, n);  // expect: launch-config
  return cudaDeviceSynchronize();
}
