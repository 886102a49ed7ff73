// Shared memory is used, and given, only when the block has several warps.
__global__ void block_sum(const float *in, float *out) {
  extern __shared__ float per_warp[];
  float sum = in[threadIdx.x];
  for (int d = 16; d > 0; d /= 2) sum += __shfl_xor_sync(~0u, sum, d);
  if (blockDim.x > 32) {
    if (threadIdx.x % 32 == 0) per_warp[threadIdx.x / 32] = sum;
    __syncthreads();
    sum = 0;
    for (int w = 0; w < blockDim.x / 32; ++w) sum += per_warp[w];
  }
  if (threadIdx.x == 0) *out = sum;
}

void run(const float *in, float *out, int cols) {
  if (cols < 256)
    block_sum<<<1, 32>>>(in, out);
  else
    block_sum<<<1, 256, 8 * sizeof(float)>>>(in, out);
}
