void exchange(bool is_upload) {
  float *device, host[16] = {};
  cudaMalloc(&device, sizeof host);
  if (is_upload)
    cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
  else
    cudaMemcpy(device, host, sizeof host, cudaMemcpyDeviceToHost); // expect: memcpy-direction
  cudaFree(device);
}
