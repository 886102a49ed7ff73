// The second guard is the first one again, though x now counts rows.
__global__ void transpose(const float *in, float *out, int rows, int columns) {
  __shared__ float tile[16][17];
  int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  tile[threadIdx.y][threadIdx.x] = x < columns && y < rows ? in[y * columns + x] : 0;
  __syncthreads();
  x = blockIdx.y * 16 + threadIdx.x;
  y = blockIdx.x * 16 + threadIdx.y;
  if (x < columns && y < rows) out[y * rows + x] = tile[threadIdx.x][threadIdx.y]; // expect: out-of-bounds
}

float *transposed(const float *in, int rows, int columns) {
  float *out;
  cudaMalloc(&out, rows * columns * sizeof(float));
  transpose<<<dim3((columns + 15) / 16, (rows + 15) / 16), dim3(16, 16)>>>(in, out, rows, columns);
  return out;
}
