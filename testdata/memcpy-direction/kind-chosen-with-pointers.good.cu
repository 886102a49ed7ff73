void transfer(bool to_device) {
  static double host[32];
  double *device;
  cudaMalloc(&device, sizeof host);
  double *to = to_device ? device : host, *from = to_device ? host : device;
  cudaMemcpy(to, from, sizeof host, to_device ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost);
  cudaFree(device);
}
