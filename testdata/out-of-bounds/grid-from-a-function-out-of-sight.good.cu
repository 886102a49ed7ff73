int blocks_for(int items, int per_block);

__global__ void pairs(float *out, int rows, int columns) {
  const int left = rows - blockIdx.x * blockDim.x;
  if (threadIdx.x < left) out[(blockIdx.x * blockDim.x + threadIdx.x) * columns] = 0;
}

void run(int rows, int columns) {
  float *out;
  cudaMalloc(&out, rows * columns * sizeof(float));
  pairs<<<blocks_for(rows, 32), 32>>>(out, rows, columns);
  cudaFree(out);
}
