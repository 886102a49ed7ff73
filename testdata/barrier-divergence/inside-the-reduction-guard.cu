__global__ void sum(const float *in, float *out) {
  __shared__ float part[128];
  part[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  for (int stride = 64; stride > 0; stride /= 2) {
    if (threadIdx.x < stride) {  // expect: barrier-divergence
      part[threadIdx.x] += part[threadIdx.x + stride];
      __syncthreads();  // expect: barrier-divergence
    }
  }
  if (threadIdx.x == 0) *out = part[0];
}

void run(const float *in, float *out) { sum<<<1, 128>>>(in, out); }
