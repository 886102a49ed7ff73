__global__ void accumulate(const int *in, int *total) { atomicAdd(total, in[threadIdx.x]); }

int main() {
  int *in, *total;
  cudaStream_t first, second;
  cudaMalloc(&in, 128);
  cudaMalloc(&total, sizeof(int));
  cudaMemset(in, 0, 128);
  cudaMemset(total, 0, sizeof(int));
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  accumulate<<<1, 32, 0, first>>>(in, total);
  accumulate<<<1, 32, 0, second>>>(in, total);
  return cudaDeviceSynchronize();
}
