__global__ void use() {}

int main() {
  int count;
  cudaGetDeviceCount(&count);
  cudaFuncSetAttribute(use, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
  for (int d = 0; d < count; d++) {
    cudaSetDevice(d);
  }
  for (int d = count - 1; d >= 0; d--) {
    cudaSetDevice(d);
    use<<<1, 32, 65536>>>();  // expect: dynamic-shared-limit
  }
}
