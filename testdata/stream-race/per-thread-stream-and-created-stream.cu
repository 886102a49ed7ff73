__global__ void bump(int *x) { x[threadIdx.x] += 1; }

int main() {
  int *x;
  cudaStream_t stream;
  cudaMalloc(&x, 128);
  cudaStreamCreate(&stream);
  cudaMemsetAsync(x, 0, 128, cudaStreamPerThread);  // expect: stream-race
  bump<<<1, 32, 0, stream>>>(x);  // expect: stream-race
  return cudaDeviceSynchronize();
}
