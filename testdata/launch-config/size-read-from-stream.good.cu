#include <cstdio>
#include <iostream>

__global__ void tick() {}

int main() {
  int blocks = 0, threads = 0;
  std::cin >> blocks;
  if (scanf("%d", &threads) != 1) return 1;
  tick<<<blocks, threads>>>();
  return cudaDeviceSynchronize();
}
