// A row is `width` long, so this is right only for a square.
__global__ void fill(float *cells, int height, int width) {
  const int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y;
  if (x < width) cells[y * height + x] = 1; // expect: out-of-bounds
}

float *ones(int height, int width) {
  float *cells;
  cudaMalloc(&cells, height * width * sizeof(float));
  fill<<<dim3((width + 15) / 16, height), 16>>>(cells, height, width);
  return cells;
}
