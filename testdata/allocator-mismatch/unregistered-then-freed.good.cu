#include <cstdlib>

void run(size_t bytes) {
  void *buffer = malloc(bytes);
  cudaHostRegister(buffer, bytes, cudaHostRegisterDefault);
  cudaHostUnregister(buffer);
  free(buffer);
}
