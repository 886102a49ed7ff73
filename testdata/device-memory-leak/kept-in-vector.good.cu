#include <vector>

void run(int count) {
  std::vector<void *> buffers;
  for (int b = 0; b < count; ++b) {
    void *buffer;
    cudaMalloc(&buffer, 256);
    buffers.push_back(buffer);
  }
  for (void *buffer : buffers) cudaFree(buffer);
}
