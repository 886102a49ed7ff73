float fetch(const float *device, cudaStream_t stream) {
  float *pinned;
  cudaEvent_t done;
  cudaMallocHost(&pinned, sizeof(float));
  cudaEventCreate(&done);
  cudaMemcpyAsync(pinned, device, sizeof(float), cudaMemcpyDeviceToHost, stream);
  cudaEventRecord(done, stream);
  while (cudaEventQuery(done) == cudaErrorNotReady) {}
  return *pinned;
}
