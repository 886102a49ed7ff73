#include <utility>

class Buffer {
public:
  explicit Buffer(size_t bytes) { cudaMalloc(&data_, bytes); }
  Buffer(Buffer &&other) noexcept : data_(std::exchange(other.data_, nullptr)) {}
  Buffer &operator=(Buffer &&other) noexcept {
    std::swap(data_, other.data_);
    return *this;
  }
  ~Buffer() { cudaFree(data_); }
  void *get() const { return data_; }

private:
  void *data_ = nullptr;
};

static Buffer make(size_t bytes) {
  Buffer buffer(bytes);
  return buffer;
}

int main() {
  Buffer first = make(64);
  Buffer second(std::move(first));
  second = make(128);
  return cudaMemset(second.get(), 0, 128);
}
