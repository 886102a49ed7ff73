#include <cstdio>

__global__ void greet() { printf("hello\n"); }

int main() {
  greet<<<1, 1>>>();
  cudaDeviceReset();
  cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 64 << 20);
}
