cudaError_t to_device(float **device, const float *host, size_t bytes) {
  if (cudaError_t status = cudaMalloc(device, bytes)) return status;
  return cudaMemcpy(*device, host, bytes, cudaMemcpyHostToDevice);
}
