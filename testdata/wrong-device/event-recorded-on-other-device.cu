int main() {
  cudaEvent_t done;
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaEventCreate(&done);
  cudaSetDevice(1);
  cudaStreamCreate(&second);
  cudaSetDevice(0);
  cudaEventRecord(done, second);  // expect: wrong-device
  cudaStreamWaitEvent(first, done);
  cudaEventSynchronize(done);
}
