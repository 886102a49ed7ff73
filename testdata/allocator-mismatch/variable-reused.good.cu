#include <cstdlib>

int main() {
  void *buffer = malloc(64);
  free(buffer);
  cudaMalloc(&buffer, 64);
  cudaFree(buffer);
  cudaMallocHost(&buffer, 64);
  cudaFreeHost(buffer);
  return cudaFree(nullptr);
}
