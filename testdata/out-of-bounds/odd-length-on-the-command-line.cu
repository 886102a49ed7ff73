// A row that is no multiple of the block is read past its end.
#include <cstdlib>

__global__ void add_row(const float *in, float *sums, int columns) {
  float sum = 0;
  for (int start = 0; start < columns; start += 256) {
    const int column = start + threadIdx.x;
    sum += in[blockIdx.x * columns + column]; // expect: out-of-bounds
  }
  atomicAdd(&sums[blockIdx.x], sum);
}

int main(int, char **argv) {
  const int rows = atoi(argv[1]), columns = atoi(argv[2]);
  float *in, *sums;
  cudaMalloc(&in, rows * columns * sizeof(float));
  cudaMalloc(&sums, rows * sizeof(float));
  cudaMemset(in, 0, rows * columns * sizeof(float));
  cudaMemset(sums, 0, rows * sizeof(float));
  add_row<<<rows, 256>>>(in, sums, columns);
}
