void upload_counts(int *device, cudaStream_t stream) {
  int count = 0;
  for (int i = 0; i < 4; ++i) {
    count += i;
    cudaMemcpyAsync(device + i, &count, sizeof count, cudaMemcpyHostToDevice, stream);
  }
}
