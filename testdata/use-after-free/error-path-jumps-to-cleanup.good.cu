cudaError_t add_on_device(const int *host, size_t bytes) {
  int *a = nullptr, *b = nullptr;
  cudaError_t status = cudaMalloc(&a, bytes);
  if (status != cudaSuccess) goto done;
  status = cudaMalloc(&b, bytes);
  if (status != cudaSuccess) {
    cudaFree(a);
    goto done;
  }
  cudaMemcpy(a, host, bytes, cudaMemcpyHostToDevice);
  cudaFree(a);
  cudaFree(b);
done:
  return status;
}
