__global__ void twice(const float *x, float *y, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  y[i] = 2 * x[i];
}

__global__ void twice_in_pairs(const float2 *x, float2 *y, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (2 * i < n) y[i] = x[i];
}

// There is one more offset than rows.
__global__ void row_offsets(int *offsets, int width, int rows) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= rows) offsets[i] = i * width;
}

void index_rows(int *offsets, int width, int rows) { row_offsets<<<rows / 256 + 1, 256>>>(offsets, width, rows); }

void run(const float *x, float *y, int n) {
  twice<<<n / 256 + 1, 256>>>(x, y, n);
  twice_in_pairs<<<n / 512 + 1, 256>>>((const float2 *)x, (float2 *)y, n);
}
