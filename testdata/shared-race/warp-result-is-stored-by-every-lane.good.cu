__global__ void sum(const int *in, int *out) {
  __shared__ int per_warp[2];
  int value = in[threadIdx.x];
  for (int d = 16; d > 0; d /= 2) value += __shfl_xor_sync(~0u, value, d);
  per_warp[threadIdx.x / 32] = __shfl_sync(~0u, value, 0);
  __syncthreads();
  out[threadIdx.x] = per_warp[0] + per_warp[1];
}

void run(const int *in, int *out) { sum<<<1, 64>>>(in, out); }
