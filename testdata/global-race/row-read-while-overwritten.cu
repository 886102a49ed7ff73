__global__ void divide_by_first(float *matrix, int cols) {
  float *row = matrix + size_t(blockIdx.x) * cols;
  const float pivot = row[0];  // expect: global-race
  for (int c = threadIdx.x; c < cols; c += blockDim.x) row[c] /= pivot;  // expect: global-race
}

void run(float *matrix, int rows, int cols) { divide_by_first<<<rows, 128>>>(matrix, cols); }
