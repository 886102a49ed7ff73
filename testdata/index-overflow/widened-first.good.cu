__global__ void clear_rows(char *cells, int cols) {
  char *row = cells + size_t(blockIdx.x) * cols;
  for (int c = threadIdx.x; c < cols; c += blockDim.x) row[c] = 0;
}

int main() {
  const int side = 70000;
  char *cells;
  cudaMalloc(&cells, sizeof(char) * side * side);
  clear_rows<<<side, 256>>>(cells, side);
  return cudaDeviceSynchronize();
}
