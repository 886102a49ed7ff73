__global__ void scale(float *x) { x[threadIdx.x] *= 2; }
void run() {
  cudaStream_t upload, compute;
  cudaStreamCreate(&upload);
  cudaStreamCreate(&compute);
  cudaEvent_t ready;
  cudaEventCreate(&ready);
  float *halves[2], *staging;
  cudaMallocHost(&staging, 256);
  for (float *&half : halves) cudaMalloc(&half, 256);
  for (int chunk = 0; chunk < 100; ++chunk) {
    cudaMemcpyAsync(halves[chunk % 2], staging, 256, cudaMemcpyHostToDevice, upload);  // expect: stream-race
    cudaEventRecord(ready, upload);
    cudaStreamWaitEvent(compute, ready);
    scale<<<1, 64, 0, compute>>>(halves[chunk % 2]);  // expect: stream-race
  }
}
