// The grid covers the larger array; each access has its own bound.
__global__ void pad(const float *in, float *out, int n, int padded) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < padded) out[i] = i < n ? in[i] : 0;
}

void run(int n, int extra) {
  float *in, *out;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&out, (n + extra) * sizeof(float));
  pad<<<(n + extra + 127) / 128, 128>>>(in, out, n, n + extra);
}
