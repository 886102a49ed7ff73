// All lanes of a warp store its sum. That lets them read it back, but not the first warp.
__global__ void total(const float *in, float *out) {
  __shared__ float sums[2];
  float sum = in[threadIdx.x];
  for (int step = 16; step; step /= 2) sum += __shfl_xor_sync(~0u, sum, step);
  sums[threadIdx.x / 32] = sum;
  if (threadIdx.x == 0) *out = sums[0] + sums[1]; // expect: shared-race
}

void run(const float *in, float *out) { total<<<1, 64>>>(in, out); }
