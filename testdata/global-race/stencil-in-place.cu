__global__ void relax(float *x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > 0 && i < n - 1) x[i] = 0.5f * (x[i - 1] + x[i + 1]);  // expect: global-race
}

void run(float *x, int n) { relax<<<(n + 255) / 256, 256>>>(x, n); }
