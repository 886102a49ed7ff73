__global__ void smooth_and_pick(const float *in, float *out) {
  __shared__ float bins[64];
  const int t = threadIdx.x;
  bins[t] = in[t];
  __syncthreads();
  if (t > 0) {
    const float left = bins[t - 1]; // expect: shared-race
    bins[t] += left;
  }
  if (t == 0) *out = bins[40]; // expect: shared-race #2
}

void run(const float *in, float *out) { smooth_and_pick<<<1, 64>>>(in, out); }
