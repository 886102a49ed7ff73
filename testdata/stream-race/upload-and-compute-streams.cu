__global__ void twice(float *x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] *= 2;
}

void run(int n) {
  float *pinned, *device;
  cudaStream_t upload, compute;
  cudaMallocHost(&pinned, n * sizeof(float));
  cudaMalloc(&device, n * sizeof(float));
  cudaStreamCreate(&upload);
  cudaStreamCreate(&compute);
  cudaMemcpyAsync(device, pinned, n * sizeof(float), cudaMemcpyHostToDevice, upload);  // expect: stream-race
  twice<<<(n + 255) / 256, 256, 0, compute>>>(device, n);  // expect: stream-race
  cudaDeviceSynchronize();
}
