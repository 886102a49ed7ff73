#include <cstdio>

__global__ void greet() { printf("hello\n"); }

int main() {
  greet<<<1, 1>>>();
  cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 64 << 20);  // expect: invalid-argument
}
