// The user gives the grid, and nothing ties it to the length that the file gives.
#include <cstdio>
#include <string>

__global__ void count(int *degrees) {
  degrees[blockIdx.x * blockDim.x + threadIdx.x] = 0; // expect: out-of-bounds
}

int main(int argc, char **argv) {
  int nodes;
  if (argc < 3 || fread(&nodes, sizeof nodes, 1, fopen(argv[1], "rb")) != 1 || nodes < 1) return 1;
  int *degrees;
  cudaMalloc(&degrees, nodes * sizeof(int));
  count<<<std::stoi(argv[2]), 64>>>(degrees);
}
