__global__ void zip(const float *keys, const int *values, float *out) {
  extern __shared__ float as_float[];
  extern __shared__ int as_int[];
  as_float[threadIdx.x] = keys[threadIdx.x];
  as_int[blockDim.x + threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = as_float[threadIdx.x ^ 1] * as_int[blockDim.x + (threadIdx.x ^ 1)];
}

void run(const float *keys, const int *values, float *out) { zip<<<1, 64, 512>>>(keys, values, out); }
