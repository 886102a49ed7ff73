__global__ void add_bias(float *x, const float *bias, int cols, int row_stride) {
  for (int c = threadIdx.x; c < cols; c += blockDim.x) x[size_t(blockIdx.x) * row_stride + c] += bias[c];
}

void run(float *x, const float *bias, int rows, int cols, int row_stride) { add_bias<<<rows, 128>>>(x, bias, cols, row_stride); }
