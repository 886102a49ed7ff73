__global__ void keep(char **blocks) {
  blocks[threadIdx.x] = static_cast<char *>(malloc(1 << 20));
}

int main() {
  cudaSetDevice(1);
  cudaDeviceSetLimit(cudaLimitMallocHeapSize, 128 << 20);
  cudaSetDevice(1);
  char **blocks;
  cudaMalloc(&blocks, 32 * sizeof(char *));
  keep<<<1, 32>>>(blocks);
}
