__global__ void sum(const float *in, float *out, int n) {
  __shared__ float part[128];  // expect: shared-uninitialized
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) part[threadIdx.x] = in[i];
  __syncthreads();
  for (int stride = 64; stride > 0; stride /= 2) {
    if (threadIdx.x < stride) part[threadIdx.x] += part[threadIdx.x + stride];  // expect: shared-uninitialized
    __syncthreads();
  }
  if (threadIdx.x == 0) out[blockIdx.x] = part[0];
}

void run(const float *in, float *out) { sum<<<8, 128>>>(in, out, 1000); }
