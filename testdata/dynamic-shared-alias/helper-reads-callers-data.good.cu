// Two declarations, deliberately of the same storage.
__device__ float sum_of_row() {
  extern __shared__ float cached[];
  float sum = 0;
  for (int t = 0; t < blockDim.x; ++t) sum += cached[t];
  return sum;
}

__global__ void normalise(float *data) {
  extern __shared__ float row[];
  row[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  const float sum = sum_of_row();
  data[threadIdx.x] = row[threadIdx.x] / sum;
}

void run(float *data) { normalise<<<1, 32, 32 * sizeof(float)>>>(data); }
