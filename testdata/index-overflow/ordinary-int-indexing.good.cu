__global__ void clear(float *m, int rows, int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y;
  if (row < rows && col < cols) m[row * cols + col] = 0;
}

void run(float *m, int rows, int cols) { clear<<<dim3((cols + 255) / 256, rows), 256>>>(m, rows, cols); }
