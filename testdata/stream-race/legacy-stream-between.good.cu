__global__ void bump(int *x) { x[threadIdx.x] += 1; }
__global__ void fence() {}

int main() {
  int *x;
  cudaStream_t first, second;
  cudaMalloc(&x, 128);
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaMemset(x, 0, 128);
  bump<<<1, 32, 0, first>>>(x);
  fence<<<1, 1>>>();
  bump<<<1, 32, 0, second>>>(x);
  return cudaDeviceSynchronize();
}
