// The matrix has more elements than the 32-bit product can count, so the last blocks repeat the first.
constexpr size_t SIDE = 71680;

__global__ void mirror(double *matrix, size_t side) {
  const size_t element = blockIdx.x * blockDim.x + threadIdx.x; // expect: index-overflow
  const size_t row = element / side, column = element % side;
  if (row < column) matrix[row * side + column] += matrix[column * side + row];
}

int main() {
  double *matrix;
  cudaMallocManaged(&matrix, SIDE * SIDE * sizeof(double));
  mirror<<<SIDE * SIDE / 1024, 1024>>>(matrix, SIDE);
}
