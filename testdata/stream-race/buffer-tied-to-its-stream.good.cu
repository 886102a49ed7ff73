__global__ void bump(float *x) { x[threadIdx.x] += 1; }

void run(int chunks) {
  float *slots[2];
  cudaStream_t streams[2];
  for (int s = 0; s < 2; ++s) {
    cudaMalloc(&slots[s], 128);
    cudaStreamCreateWithFlags(&streams[s], cudaStreamNonBlocking);
  }
  for (int c = 0; c < chunks; ++c) {
    cudaMemsetAsync(slots[c % 2], 0, 128, streams[c % 2]);
    bump<<<1, 32, 0, streams[c % 2]>>>(slots[c % 2]);
  }
  cudaDeviceSynchronize();
}
