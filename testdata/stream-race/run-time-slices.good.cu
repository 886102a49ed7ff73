__global__ void twice(float *x, int offset, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) x[offset + i] *= 2;
}

void run(int chunk) {
  constexpr int kStreams = 4;
  const size_t bytes = chunk * sizeof(float);
  float *pinned, *device;
  cudaStream_t streams[kStreams];
  cudaMallocHost(&pinned, kStreams * bytes);
  cudaMalloc(&device, kStreams * bytes);
  for (int s = 0; s < kStreams; ++s) {
    const int offset = s * chunk;
    cudaStreamCreate(&streams[s]);
    cudaMemcpyAsync(device + offset, pinned + offset, bytes, cudaMemcpyHostToDevice, streams[s]);
    twice<<<(chunk + 255) / 256, 256, 0, streams[s]>>>(device, offset, chunk);
    cudaMemcpyAsync(pinned + offset, device + offset, bytes, cudaMemcpyDeviceToHost, streams[s]);
  }
  cudaDeviceSynchronize();
}
