__global__ void first_of_rows(const float *in, float *out, int cols) {
  const size_t start = blockIdx.x * cols;
  if (threadIdx.x == 0) out[blockIdx.x] = in[start];
}

void run(const float *in, float *out) {
  const size_t cols = 4096;
  first_of_rows<<<1024, 32>>>(in, out, cols);
}
