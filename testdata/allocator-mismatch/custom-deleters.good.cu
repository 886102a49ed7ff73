#include <memory>

struct DeviceDeleter {
  void operator()(void *memory) const { cudaFree(memory); }
};

void run(size_t bytes) {
  void *a, *b, *c;
  cudaMalloc(&a, bytes);
  cudaMallocHost(&b, bytes);
  cudaMallocManaged(&c, bytes);
  std::unique_ptr<void, DeviceDeleter> device(a);
  std::unique_ptr<void, decltype(&cudaFreeHost)> pinned(b, &cudaFreeHost);
  std::shared_ptr<void> managed(c, [](void *memory) { cudaFree(memory); });
}
