static int div_up(int a, int b) { return (a + b - 1) / b; }

__global__ void negate(float *x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] = -x[i];
}

void run(float *x, int n) {
  const dim3 block(128), grid(div_up(n, block.x));
  negate<<<block, grid>>>(x, n);  // expect: launch-config
}
