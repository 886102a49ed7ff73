float *to_device(const float *host, size_t n) {
  float *device;
  cudaMalloc(&device, n * sizeof(float));  // expect: unchecked-call
  cudaMemcpy(device, host, n * sizeof(float), cudaMemcpyHostToDevice);  // expect: unchecked-call #2
  return device;
}
