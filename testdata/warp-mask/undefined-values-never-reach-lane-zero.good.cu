// Lanes 8 to 15 pick up values from lanes that don't exist, but only lane 0's sum is kept.
__global__ void sum(const int *in, int *out) {
  int value = in[threadIdx.x];
  for (int d = 8; d > 0; d /= 2) value += __shfl_down_sync(0xffff, value, d);
  if (threadIdx.x == 0) *out = value;
}

void run(const int *in, int *out) { sum<<<1, 16>>>(in, out); }
