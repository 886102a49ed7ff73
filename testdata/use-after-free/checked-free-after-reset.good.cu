int main() {
  float *data;
  cudaMalloc(&data, 128);
  cudaDeviceReset();
  if (data) (void)cudaFree(data);
}
