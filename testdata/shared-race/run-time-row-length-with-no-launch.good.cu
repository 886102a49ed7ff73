__global__ void reverse_rows(float *x, int cols) {
  extern __shared__ float rows[];
  float *mine = rows + threadIdx.y * cols;
  float *line = x + size_t(blockIdx.x * blockDim.y + threadIdx.y) * cols;
  for (int c = threadIdx.x; c < cols; c += blockDim.x) mine[c] = line[c];
  __syncthreads();
  for (int c = threadIdx.x; c < cols; c += blockDim.x) line[c] = mine[cols - 1 - c];
}
