void run(cudaStream_t stream) {
  void *pooled, *plain;
  cudaMallocAsync(&pooled, 256, stream);
  cudaMalloc(&plain, 256);
  cudaStreamSynchronize(stream);
  cudaFree(pooled);
  cudaFreeAsync(plain, stream);
}
