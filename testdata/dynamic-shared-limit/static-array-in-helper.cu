__device__ float neighbour(float value) {
  __shared__ float exchange[1024];
  exchange[threadIdx.x] = value;
  __syncthreads();
  return exchange[threadIdx.x ^ 1];
}

__global__ void mix(float *data) {
  extern __shared__ float pool[];
  pool[threadIdx.x] = neighbour(data[threadIdx.x]);
  data[threadIdx.x] += pool[threadIdx.x];
}

int main() {
  float *data;
  cudaMalloc(&data, 1024 * sizeof(float));
  mix<<<1, 1024, 48 * 1024>>>(data);  // expect: dynamic-shared-limit
  return cudaDeviceSynchronize();
}
