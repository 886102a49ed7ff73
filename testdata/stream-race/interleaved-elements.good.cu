__global__ void fill_parity(int *x, int parity) { x[2 * threadIdx.x + parity] = parity; }

int main() {
  int *x;
  cudaStream_t even, odd;
  cudaMalloc(&x, 64 * sizeof(int));
  cudaStreamCreate(&even);
  cudaStreamCreate(&odd);
  fill_parity<<<1, 32, 0, even>>>(x, 0);
  fill_parity<<<1, 32, 0, odd>>>(x, 1);
  return cudaDeviceSynchronize();
}
