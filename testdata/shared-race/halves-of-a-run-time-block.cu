__global__ void sum(const int *x, int *out) {
  __shared__ int parts[1024];
  parts[threadIdx.x] = x[threadIdx.x];
  for (int stride = blockDim.x / 2; stride > 0; stride >>= 1) {
    if (threadIdx.x < stride) parts[threadIdx.x] += parts[threadIdx.x + stride]; // expect: shared-race
    __syncthreads();
  }
  if (threadIdx.x == 0) *out = parts[0];
}

void run(const int *x, int *out, int threads) { sum<<<1, threads>>>(x, out); }
