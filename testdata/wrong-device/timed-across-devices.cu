int main() {
  cudaEvent_t start, stop;
  float time;
  cudaEventCreate(&start);
  cudaEventRecord(start);
  cudaSetDevice(1);
  cudaEventCreate(&stop);
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  cudaEventElapsedTime(&time, start, stop);  // expect: wrong-device
}
