__global__ void mix(float *data) {
  __shared__ float fixed[1024];
  extern __shared__ float pool[];
  fixed[threadIdx.x] = data[threadIdx.x];
  pool[threadIdx.x] = 2 * data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = fixed[threadIdx.x ^ 1] + pool[threadIdx.x ^ 2];
}

int main() {
  float *data;
  cudaMalloc(&data, 1024 * sizeof(float));
  mix<<<1, 1024, 44 * 1024>>>(data);
  return cudaDeviceSynchronize();
}
