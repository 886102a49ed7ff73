int main() {
  cudaEvent_t start, stop;
  float time;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  cudaEventRecord(stop);
  cudaDeviceSynchronize();
  cudaEventElapsedTime(&time, start, stop);
}
