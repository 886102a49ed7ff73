int main() {
  float *device, *pinned;
  cudaSetDevice(0);
  cudaMalloc(&device, sizeof(float));
  cudaMallocHost(&pinned, sizeof(float));
  cudaMemcpyAsync(pinned, device, sizeof(float), cudaMemcpyDeviceToHost);  // expect: missing-sync
  cudaSetDevice(1);
  cudaDeviceSynchronize();
  return *pinned > 0;  // expect: missing-sync
}
