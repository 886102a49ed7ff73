__global__ void use() {}

int main() {
  cudaFuncSetAttribute(use, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
  cudaDeviceReset();
  use<<<1, 32, 65536>>>();
}
