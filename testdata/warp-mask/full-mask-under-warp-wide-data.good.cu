__global__ void spread(const float *in, const int *enabled, float *out) {
  float value = in[threadIdx.x];
  if (enabled[threadIdx.x / 32] > 0) value += __shfl_xor_sync(0xffffffff, value, 1);
  if (__shfl_sync(0xffffffff, value, 0) > 0) value += __shfl_xor_sync(0xffffffff, value, 2);
  for (int step = 16; step; step /= 2) value = fmaxf(value, __shfl_xor_sync(0xffffffff, value, step));
  if (value > 0) value += __shfl_xor_sync(0xffffffff, value, 4);
  out[threadIdx.x] = value;
}

void run(const float *in, const int *enabled, float *out) { spread<<<1, 256>>>(in, enabled, out); }
