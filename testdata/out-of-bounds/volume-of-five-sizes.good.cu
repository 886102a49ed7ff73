__global__ void clear(float *all, int batch, int channels, int depth, int height, int width) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x >= width) return;
  const size_t plane = size_t(height) * width;
  for (int c = 0; c < channels; c++)
    all[(size_t(blockIdx.z) * channels + c) * depth * plane + size_t(blockIdx.y) * width + x] = 0;
}

void run(int batch, int channels, int depth, int height, int width) {
  float *all;
  cudaMalloc(&all, size_t(batch) * channels * depth * height * width * 5 * sizeof(float));
  clear<<<dim3((width + 15) / 16, height, batch), 16>>>(all, batch, channels, depth, height, width);
  cudaFree(all);
}
