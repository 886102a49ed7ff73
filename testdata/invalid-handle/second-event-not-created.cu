int main() {
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&start);
  cudaEventRecord(start);
  cudaEventRecord(stop);  // expect: invalid-handle
  cudaEventSynchronize(stop);
}
