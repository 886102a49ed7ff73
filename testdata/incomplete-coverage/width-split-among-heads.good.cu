// The caller picks a number of heads that divides the width.
__global__ void fill_head(float *out, int head_width) {
  const int k = blockIdx.x * blockDim.x + threadIdx.x;
  if (k < head_width) out[blockIdx.y * head_width + k] = k;
}

void fill(float *result, int width, int heads) {
  const int head_width = width / heads;
  float *out;
  cudaMalloc(&out, width * sizeof(float));
  fill_head<<<dim3((head_width + 15) / 16, heads), 16>>>(out, head_width);
  cudaMemcpy(result, out, width * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(out);
}
