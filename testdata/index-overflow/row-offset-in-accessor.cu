struct Matrix {
  char *cells;
  int cols;
  __device__ char &at(int row, int col) const { return cells[row * cols + col]; }  // expect: index-overflow
};

__global__ void clear_rows(Matrix m) {
  for (int c = threadIdx.x; c < m.cols; c += blockDim.x) m.at(blockIdx.x, c) = 0;  // expect: index-overflow
}

int main() {
  const int side = 60000;
  Matrix m{nullptr, side};
  cudaMalloc(&m.cells, size_t(side) * side);
  clear_rows<<<side, 256>>>(m);  // expect: index-overflow
  return cudaDeviceSynchronize();
}
