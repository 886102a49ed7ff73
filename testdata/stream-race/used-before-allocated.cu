int main() {
  cudaStream_t setup, work;
  cudaStreamCreate(&setup);
  cudaStreamCreate(&work);
  float *data;
  cudaMallocAsync(&data, 256, setup);
  cudaMemsetAsync(data, 0, 256, work); // expect: stream-race
}
