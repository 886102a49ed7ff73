// The last tile of a depth that is no multiple of 16 runs past b.
__global__ void multiply(const float *b, float *sums, int depth, int width) {
  const int column = blockIdx.x * 16 + threadIdx.x;
  if (column >= width) return;
  float sum = 0;
  for (int tile = 0; tile < (depth + 16 - 1) / 16; tile++) {
    const int k = tile * 16 + threadIdx.y;
    sum += b[k * width + column]; // expect: out-of-bounds
  }
  atomicAdd(&sums[column], sum);
}

void add_columns(const float *values, float *sums, int depth, int width) {
  float *b;
  cudaMalloc(&b, depth * width * sizeof(float));
  cudaMemcpy(b, values, depth * width * sizeof(float), cudaMemcpyHostToDevice);
  multiply<<<(width + 15) / 16, dim3(16, 16)>>>(b, sums, depth, width);
}
