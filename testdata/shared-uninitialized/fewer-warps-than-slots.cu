__global__ void sum(const float *in, float *out) {
  __shared__ float per_warp[32];  // expect: shared-uninitialized
  float value = in[threadIdx.x];
  for (int d = 16; d > 0; d /= 2) value += __shfl_xor_sync(~0u, value, d);
  if (threadIdx.x % 32 == 0) per_warp[threadIdx.x / 32] = value;
  __syncthreads();
  if (threadIdx.x < 32) {
    value = per_warp[threadIdx.x];  // expect: shared-uninitialized
    for (int d = 16; d > 0; d /= 2) value += __shfl_xor_sync(~0u, value, d);  // expect: shared-uninitialized
    if (threadIdx.x == 0) *out = value;  // expect: shared-uninitialized
  }
}

void run(const float *in, float *out) { sum<<<1, 256>>>(in, out); }
