__global__ void rotate(int *data) {
  extern __shared__ int ring[];
  ring[threadIdx.x] = data[threadIdx.x];  // expect: dynamic-shared-missing
  __syncthreads();
  data[threadIdx.x] = ring[(threadIdx.x + 1) % blockDim.x];
}

cudaError_t rotate_left(int *data, cudaStream_t stream) {
  cudaLaunchConfig_t config = {};
  config.gridDim = dim3(1);
  config.blockDim = dim3(64);
  config.stream = stream;
  return cudaLaunchKernelEx(&config, rotate, data);  // expect: dynamic-shared-missing
}
