__global__ void twice(float *x) { x[threadIdx.x] *= 2; }

int main() {
  float host[256] = {}, *device;
  cudaStream_t stream;
  cudaMalloc(&device, sizeof host);
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);  // expect: stream-race
  twice<<<1, 256, 0, stream>>>(device);  // expect: stream-race
  return cudaDeviceSynchronize();
}
