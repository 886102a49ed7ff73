int main() {
  cudaEvent_t start, stop;
  float time;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  cudaEventRecord(start);
  cudaDeviceSynchronize();
  cudaEventElapsedTime(&time, start, stop);  // expect: invalid-handle
}
