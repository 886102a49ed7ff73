__global__ void window_sum(const float *in, float *out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  float window[8];
  for (int k = 0; k <= 8; ++k) window[k] = in[i + k];  // expect: out-of-bounds
  out[i] = window[0] + window[7];
}
