// A row is `width` long, whichever extent is the larger.
__global__ void fill(float *cells, int height, int width) {
  const int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y;
  if (x < width) cells[y * width + x] = 1;
}

float *ones(int height, int width) {
  float *cells;
  cudaMalloc(&cells, height * width * sizeof(float));
  fill<<<dim3((width + 15) / 16, height), 16>>>(cells, height, width);
  return cells;
}
