__global__ void spread(const float *in, float *out) {
  float value = in[threadIdx.x];
  if (value > 0) value += __shfl_xor_sync(0xffffffff, value, 1); // expect: warp-mask
  out[threadIdx.x] = value;
}

void run(const float *in, float *out) { spread<<<1, 256>>>(in, out); }
