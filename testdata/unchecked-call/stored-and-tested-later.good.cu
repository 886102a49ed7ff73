bool reset(int *a, int *b) {
  cudaError_t status;
  status = cudaMemset(a, 0, 64);
  const bool second = cudaSuccess == cudaMemset(b, 0, 64);
  return status == cudaSuccess && second;
}
