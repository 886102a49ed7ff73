int main() {
  float *data;
  cudaMalloc(&data, 128);
  cudaDeviceReset();
  return cudaFree(data) != cudaSuccess;  // expect: use-after-free
}
