__global__ void tick() {}

void drain() {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  tick<<<1, 1, 0, stream>>>();
  cudaStreamDestroy(stream);
  cudaStreamSynchronize(stream);  // expect: use-after-free
}

float time_tick() {
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  tick<<<1, 1>>>();
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  cudaEventDestroy(start);
  float elapsed;
  cudaEventElapsedTime(&elapsed, start, stop);  // expect: use-after-free #2
  return elapsed;
}
