// The sizes are unknown, so this is a note.
__global__ void first_of_rows(const float *in, float *out, int rows, int cols) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  const size_t start = row * cols;  // expect: index-overflow
  out[row] = in[start];  // expect: index-overflow
}

void run(const float *in, float *out, int rows, int cols) { first_of_rows<<<(rows + 127) / 128, 128>>>(in, out, rows, cols); }
