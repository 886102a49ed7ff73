__global__ void twice(const float *x, float *y, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > n) return;
  y[i] = 2 * x[i]; // expect: out-of-bounds
}

void run(const float *x, float *y, int n) { twice<<<n / 256 + 1, 256>>>(x, y, n); }
