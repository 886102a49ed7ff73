int main() {
  float *data;
  cudaSetDevice(1);
  cudaMalloc(&data, 4);
  cudaSetDevice(0);
  cudaDeviceReset();
  cudaSetDevice(1);
  return cudaMemset(data, 0, 4);
}
