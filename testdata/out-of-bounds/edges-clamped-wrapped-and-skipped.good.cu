__global__ void stencil(const float *in, float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const float clamped = in[max(i - 1, 0)] + in[min(i + 1, n - 1)];
  const float wrapped = in[(i + n - 1) % n];
  const float skipped = i + 1 < n && in[i + 1] > 0 ? in[i + 1] : 0;
  const float unsigned_test = unsigned(i - 2) < unsigned(n) ? in[i - 2] : 0;
  out[i] = clamped + wrapped + skipped + unsigned_test;
}

void run(int n) {
  float *in, *out;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&out, n * sizeof(float));
  stencil<<<(n + 63) / 64, 64>>>(in, out, n);
}
