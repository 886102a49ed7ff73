__global__ void reverse_rows(float *x, int rows) {
  __shared__ float tile[4][32];
  const int row = blockIdx.x * 4 + threadIdx.y;
  if (row >= rows) return;
  tile[threadIdx.y][threadIdx.x] = x[row * 32 + threadIdx.x];
  __syncthreads();
  x[row * 32 + threadIdx.x] = tile[threadIdx.y][31 - threadIdx.x];
}

void run(float *x, int rows) { reverse_rows<<<(rows + 3) / 4, dim3(32, 4)>>>(x, rows); }
