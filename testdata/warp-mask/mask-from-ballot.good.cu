__global__ void spread_first(const float *in, float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned members = __ballot_sync(~0u, i < n);
  if (i < n) out[i] = __shfl_sync(members, in[i], 0);
}

void run(const float *in, float *out, int n) { spread_first<<<(n + 127) / 128, 128>>>(in, out, n); }
