__global__ void borrow() { free(malloc(64)); }

int main() {
  for (int d = 0; d < 2; d++) {
    cudaDeviceSetLimit(cudaLimitMallocHeapSize, 64 << 20);  // expect: invalid-argument
    cudaSetDevice(d);
    borrow<<<1, 32>>>();
  }
}
