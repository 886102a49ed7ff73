__global__ void clear(float *out, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= count) out[i] = 0; // expect: out-of-bounds
}

void run(int width, int dilation, int window) {
  const int count = width - (dilation * (window - 1) + 1) + 1;
  float *out;
  cudaMalloc(&out, count * sizeof(float));
  clear<<<(count + 255) / 256, 256>>>(out, count);
  cudaFree(out);
}
