__global__ void sum(const float *in, float *out) {
  __shared__ float part[256];
  part[threadIdx.x] = in[blockIdx.x * 256 + threadIdx.x];
  __syncthreads();
  for (unsigned stride = blockDim.x / 2; stride > 0; stride /= 2)
    if (threadIdx.x < stride) part[threadIdx.x] += part[threadIdx.x + stride];  // expect: shared-race
  if (threadIdx.x == 0) out[blockIdx.x] = part[0];
}

void run(const float *in, float *out, int blocks) { sum<<<blocks, 256>>>(in, out); }
