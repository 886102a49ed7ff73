__global__ void rotate(int *data) {
  extern __shared__ int ring[];
  ring[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = ring[(threadIdx.x + 1) % blockDim.x];
}

static void reserve(cudaLaunchConfig_t &config) { config.dynamicSmemBytes = config.blockDim.x * sizeof(int); }

cudaError_t rotate_left(int *data) {
  cudaLaunchConfig_t config = {};
  config.gridDim = dim3(1);
  config.blockDim = dim3(64);
  reserve(config);
  return cudaLaunchKernelEx(&config, rotate, data);
}
