#include <cstdlib>

void pin(void *memory, size_t bytes);

__global__ void blank(char *text) { text[threadIdx.x] = ' '; }

int main() {
  char *text = (char *)malloc(128);
  pin(text, 128);
  blank<<<1, 128>>>(text);
  return cudaDeviceSynchronize();
}
