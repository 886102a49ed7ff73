int main() {
  int count;
  cudaGetDeviceCount(&count);
  cudaEvent_t stop;
  cudaEventCreate(&stop);
  for (int d = 0; d < count; d++) {
    cudaSetDevice(d);
    cudaDeviceSynchronize();
  }
  cudaSetDevice(0);
  cudaEventRecord(stop);
}
