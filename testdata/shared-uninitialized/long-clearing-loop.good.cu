__global__ void sample(const unsigned *in, unsigned *out) {
  __shared__ unsigned bins[8192];
  for (int b = threadIdx.x; b < 8192; b += blockDim.x) bins[b] = 0;
  __syncthreads();
  atomicAdd(&bins[4000 + threadIdx.x], in[threadIdx.x]);
  __syncthreads();
  out[threadIdx.x] = bins[4000 + threadIdx.x];
}

void run(const unsigned *in, unsigned *out) { sample<<<1, 32>>>(in, out); }
