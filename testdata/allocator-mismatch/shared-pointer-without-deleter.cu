#include <memory>

std::shared_ptr<float> make_buffer(size_t bytes) {
  float *data;
  cudaMalloc(&data, bytes);
  return std::shared_ptr<float>(data); // expect: allocator-mismatch
}
