__global__ void row_sums(const float *in, float *out, int rows) {
  const int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
  if (row < rows) {
    float sum = in[row * 32 + lane];
    for (int d = 16; d > 0; d /= 2) sum += __shfl_down_sync(~0u, sum, d);
    if (lane == 0) out[row] = sum;
  }
}

void run(const float *in, float *out, int rows) { row_sums<<<(rows + 3) / 4, 128>>>(in, out, rows); }
