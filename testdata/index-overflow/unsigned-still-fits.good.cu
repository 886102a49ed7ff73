__global__ void clear(char *x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

int main() {
  const size_t n = 3ull << 30;
  char *x;
  cudaMalloc(&x, n);
  clear<<<n / 1024, 1024>>>(x);
  return cudaDeviceSynchronize();
}
