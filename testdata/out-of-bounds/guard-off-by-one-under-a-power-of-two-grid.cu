__global__ void twice(const float *x, float *y, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n) y[i] = 2 * x[i]; // expect: out-of-bounds
}

void run(const float *x, float *y, int n) {
  int blocks = 1;
  while (blocks < (n + 63) / 64) blocks *= 2;
  twice<<<blocks, 64>>>(x, y, n);
}
