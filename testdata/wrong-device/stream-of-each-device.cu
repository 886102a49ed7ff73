__global__ void step(float *data) { data[threadIdx.x] = 1; }

int main() {
  int count;
  cudaGetDeviceCount(&count);
  cudaStream_t streams[16];
  float *data[16];
  for (int d = 0; d < count; d++) {
    cudaSetDevice(d);
    cudaStreamCreate(&streams[d]);
    cudaMalloc(&data[d], 128);
  }
  for (int d = 0; d < count; d++) {
    step<<<1, 32, 0, streams[d]>>>(data[d]);  // expect: wrong-device
  }
  for (int d = 0; d < count; d++) {
    cudaStreamSynchronize(streams[d]);
    cudaStreamDestroy(streams[d]);
    cudaFree(data[d]);
  }
}
