#include <cstdlib>
#include <memory>
struct Buffer {
  void *data = nullptr;
  virtual ~Buffer() = default;
  virtual void release() { free(data); }
};
struct Pinned : Buffer {
  Pinned() { cudaMallocHost(&data, 256); }
  void release() override { cudaFreeHost(data); }
};
int main() {
  std::unique_ptr<Buffer> buffer = std::make_unique<Pinned>();
  buffer->release();
}
