struct Range {
  float low, high;
};

__global__ void ranges(const float *in, float *out) {
  __shared__ Range bounds[32];
  __shared__ unsigned char signs[64];
  const int t = threadIdx.x;
  if (t < 32) bounds[t].low = in[t];
  else bounds[t - 32].high = in[t];
  signs[t] = in[t] < 0;
  __syncthreads();
  out[t] = (bounds[t / 2].high - bounds[t / 2].low) * signs[t ^ 1];
}

void run(const float *in, float *out) { ranges<<<1, 64>>>(in, out); }
