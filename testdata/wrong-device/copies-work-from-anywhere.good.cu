int main() {
  float *first, *second;
  cudaStream_t stream;
  cudaMalloc(&first, 128);
  cudaStreamCreate(&stream);
  cudaSetDevice(1);
  cudaMalloc(&second, 128);
  cudaMemset(first, 0, 128);
  cudaDeviceSynchronize();
  cudaMemcpyPeerAsync(second, 1, first, 0, 128, stream);
  cudaStreamSynchronize(stream);
  cudaFree(first);
  cudaStreamDestroy(stream);
}
