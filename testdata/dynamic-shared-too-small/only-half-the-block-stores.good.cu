__global__ void fold(const float *in, float *out) {
  extern __shared__ float upper[];
  const unsigned half = blockDim.x / 2;
  if (threadIdx.x >= half) upper[threadIdx.x - half] = in[threadIdx.x];
  __syncthreads();
  if (threadIdx.x < half) out[threadIdx.x] = in[threadIdx.x] + upper[threadIdx.x];
}

void run(const float *in, float *out) { fold<<<1, 512, 256 * sizeof(float)>>>(in, out); }
