__global__ void leaders(const int *in, int *out) {
  extern __shared__ int per_warp[];
  if (threadIdx.x % warpSize == 0) per_warp[threadIdx.x / warpSize] = in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = per_warp[threadIdx.x >> 5];
}

void run(const int *in, int *out, int threads) { leaders<<<1, threads, (threads + 31) / 32 * sizeof(int)>>>(in, out); }
