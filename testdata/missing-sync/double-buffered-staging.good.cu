void upload_batches(float *device, int batches, cudaStream_t stream) {
  float *staging[2];
  cudaEvent_t sent[2];
  for (int slot = 0; slot < 2; ++slot) {
    cudaMallocHost(&staging[slot], 16 * sizeof(float));
    cudaEventCreate(&sent[slot]);
  }
  for (int b = 0; b < batches; ++b) {
    const int slot = b & 1;
    cudaEventSynchronize(sent[slot]);
    for (int i = 0; i < 16; ++i) staging[slot][i] = b;
    cudaMemcpyAsync(device + 16 * b, staging[slot], 16 * sizeof(float), cudaMemcpyHostToDevice, stream);
    cudaEventRecord(sent[slot], stream);
  }
  cudaStreamSynchronize(stream);
}
