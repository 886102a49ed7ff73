__global__ void sum_quads(const float *in, float *out) {
  extern __shared__ __align__(16) float scalars[];
  extern __shared__ float4 quads[];
  scalars[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  if (threadIdx.x < blockDim.x / 4) {
    const float4 q = quads[threadIdx.x];
    out[threadIdx.x] = q.x + q.y + q.z + q.w;
  }
}

void run(const float *in, float *out) { sum_quads<<<1, 128, 512>>>(in, out); }
