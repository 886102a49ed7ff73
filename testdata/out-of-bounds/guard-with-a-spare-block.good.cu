__global__ void twice(const float *x, float *y, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  y[i] = 2 * x[i];
}

__global__ void twice_in_pairs(const float2 *x, float2 *y, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (2 * i < n) y[i] = x[i];
}

void run(const float *x, float *y, int n) {
  twice<<<n / 256 + 1, 256>>>(x, y, n);
  twice_in_pairs<<<n / 512 + 1, 256>>>((const float2 *)x, (float2 *)y, n);
}
