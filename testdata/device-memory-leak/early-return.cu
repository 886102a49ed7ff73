bool upload(const char *host, size_t bytes, bool dry_run) {
  char *device;
  cudaMalloc(&device, bytes);  // expect: device-memory-leak
  if (dry_run) return false;  // expect: device-memory-leak
  cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice);
  cudaFree(device);
  return true;
}
