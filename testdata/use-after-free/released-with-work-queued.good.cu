__global__ void fill(int *x) { x[threadIdx.x] = 1; }

void run(int rounds) {
  for (int r = 0; r < rounds; ++r) {
    cudaStream_t stream;
    int *scratch;
    cudaStreamCreate(&stream);
    cudaMallocAsync(&scratch, 128, stream);
    fill<<<1, 32, 0, stream>>>(scratch);
    cudaFreeAsync(scratch, stream);
    cudaStreamDestroy(stream);
  }
}
