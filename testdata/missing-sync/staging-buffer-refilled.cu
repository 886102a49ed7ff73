void upload_batches(float *device, int batches, cudaStream_t stream) {
  float *staging;
  cudaMallocHost(&staging, 16 * sizeof(float));
  for (int b = 0; b < batches; ++b) {
    for (int i = 0; i < 16; ++i) staging[i] = b;  // expect: missing-sync
    cudaMemcpyAsync(device + 16 * b, staging, 16 * sizeof(float), cudaMemcpyHostToDevice, stream);  // expect: missing-sync
  }
  cudaStreamSynchronize(stream);
  cudaFreeHost(staging);
}
