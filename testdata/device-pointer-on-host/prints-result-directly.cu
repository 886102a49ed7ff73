#include <cstdio>

__global__ void answer(int *out) { *out = 42; }

int main() {
  int *out;
  cudaMalloc(&out, sizeof(int));
  answer<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  printf("%d\n", out[0]);  // expect: device-pointer-on-host
}
