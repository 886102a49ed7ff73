__global__ void transpose_in_place(float *m, int n) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  if (col >= n || row >= col) return;
  const float upper = m[row * n + col];
  m[row * n + col] = m[col * n + row];
  m[col * n + row] = upper;
}

void run(float *m, int n) { transpose_in_place<<<dim3((n + 15) / 16, (n + 15) / 16), dim3(16, 16)>>>(m, n); }
