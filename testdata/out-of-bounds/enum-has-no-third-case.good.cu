enum Layout { ROWS, COLUMNS };

__global__ void clear(float *out) { out[threadIdx.x] = 0; }

void run(Layout layout) {
  float *out;
  int count = 1;
  if (layout == ROWS) count = 64;
  if (layout == COLUMNS) count = 128;
  cudaMalloc(&out, count * sizeof(float));
  clear<<<1, 64>>>(out);
  cudaFree(out);
}
