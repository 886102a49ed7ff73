void upload(const int *host, int capacity, int used) {
  int *device;
  cudaMalloc(&device, capacity * sizeof(int));
  cudaMemcpy(device, host, used * sizeof(int), cudaMemcpyHostToDevice);
  cudaFree(device);
}
