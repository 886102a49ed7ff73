__global__ void fill(int *x) { x[threadIdx.x] = 1; }

int main() {
  int host[32], *device;
  cudaStream_t stream;
  cudaMalloc(&device, sizeof host);
  cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, 0);
  fill<<<1, 32, 0, stream>>>(device);  // expect: stream-race
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);  // expect: stream-race
  return host[0];
}
