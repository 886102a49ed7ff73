__global__ void k(int *d) {
  const unsigned tagged = 1u << 24 | threadIdx.x;
  d[__umul24(tagged, 1)] = 1;
  const int minusOne = 0xffffff;
  d[128 + __mul24(minusOne, threadIdx.x)] = 1;
}

int main() {
  int *d;
  cudaMalloc(&d, 129 * sizeof(int));
  k<<<1, 64>>>(d);
  return cudaDeviceSynchronize();
}
