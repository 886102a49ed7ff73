__global__ void two_phases(float *keys, int *values) {
  extern __shared__ float key_stage[];
  extern __shared__ int value_stage[];
  const int partner = blockDim.x - 1 - threadIdx.x;
  key_stage[threadIdx.x] = keys[threadIdx.x];
  __syncthreads();
  keys[threadIdx.x] = key_stage[partner];
  __syncthreads();
  value_stage[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = value_stage[partner];
}

void run(float *keys, int *values) { two_phases<<<1, 128, 512>>>(keys, values); }
