// Another file may well refuse a grid that doesn't fit the length.
#include <cstdlib>

void check_options(int length, int blocks);

__global__ void count(int *degrees) { degrees[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

int main(int argc, char **argv) {
  if (argc < 3) return 1;
  const int length = atoi(argv[1]), blocks = atoi(argv[2]);
  check_options(length, blocks);
  int *degrees;
  cudaMalloc(&degrees, length * sizeof(int));
  count<<<blocks, 64>>>(degrees);
}
