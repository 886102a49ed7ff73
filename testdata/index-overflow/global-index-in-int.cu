__global__ void clear(char *x, size_t n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;  // expect: index-overflow
  if (i < n) x[i] = 0;  // expect: index-overflow
}

int main() {
  const size_t n = 3ull << 30;
  char *x;
  cudaMalloc(&x, n);
  clear<<<n / 1024, 1024>>>(x, n);  // expect: index-overflow
  return cudaDeviceSynchronize();
}
