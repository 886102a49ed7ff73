// Library code: the stream was added to the launch, with a 0 to fill the gap.
__global__ void row_mean(const float *in, float *out, int cols) {
  extern __shared__ float partial[];
  float sum = 0;
  for (int c = threadIdx.x; c < cols; c += blockDim.x) sum += in[size_t(blockIdx.x) * cols + c];
  partial[threadIdx.x] = sum;  // expect: dynamic-shared-missing
  __syncthreads();
  if (threadIdx.x == 0) {
    for (int t = 1; t < blockDim.x; ++t) sum += partial[t];
    out[blockIdx.x] = sum / cols;
  }
}

void row_mean_forward(const float *in, float *out, int rows, int cols, cudaStream_t stream) {
  row_mean<<<rows, 128, 0, stream>>>(in, out, cols);  // expect: dynamic-shared-missing
}
