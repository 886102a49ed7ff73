int main() {
  cudaEvent_t done;
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaSetDevice(1);
  cudaEventCreate(&done);
  cudaStreamCreate(&second);
  cudaSetDevice(0);
  cudaEventRecord(done, second);
  cudaStreamWaitEvent(first, done);
  cudaEventSynchronize(done);
}
