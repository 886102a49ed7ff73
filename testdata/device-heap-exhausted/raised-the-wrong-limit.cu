__global__ void make_buffers(char **buffers) { buffers[threadIdx.x] = (char *)malloc(1 << 20); }  // expect: device-heap-exhausted

int main() {
  cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 128 << 20);
  char **buffers;
  cudaMalloc(&buffers, 64 * sizeof(char *));
  make_buffers<<<1, 64>>>(buffers);  // expect: device-heap-exhausted
  return cudaDeviceSynchronize();
}
