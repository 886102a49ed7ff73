__device__ float block_sum(float value, float *per_warp) {
  for (int d = 16; d > 0; d /= 2) value += __shfl_xor_sync(~0u, value, d);
  if (threadIdx.x % 32 == 0) per_warp[threadIdx.x / 32] = value;  // expect: shared-race
  __syncthreads();
  float total = 0;
  for (int w = 0; w < blockDim.x / 32; ++w) total += per_warp[w];  // expect: shared-race
  return total;
}

__global__ void standardise(float *x) {
  __shared__ float per_warp[32];
  const float value = x[threadIdx.x];
  const float mean = block_sum(value, per_warp) / blockDim.x;
  const float variance = block_sum((value - mean) * (value - mean), per_warp) / blockDim.x;
  x[threadIdx.x] = (value - mean) * rsqrtf(variance);
}

void run(float *x) { standardise<<<1, 256>>>(x); }
