__global__ void sum(const int *in, int *out) {
  int value = in[threadIdx.x];
  for (int d = 16; d > 0; d /= 2) {
    const int other = __shfl_down_sync(~0u, value, d);
    if (threadIdx.x + d < blockDim.x) value += other;
  }
  if (threadIdx.x == 0) *out = value;
}

void run(const int *in, int *out) { sum<<<1, 20>>>(in, out); }
