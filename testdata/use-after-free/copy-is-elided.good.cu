// Since C++17 no copy is made here, so the destructor runs once.
struct Buffer {
  void *data;
  explicit Buffer(size_t bytes) { cudaMalloc(&data, bytes); }
  ~Buffer() { cudaFree(data); }
};

static Buffer make() { return Buffer(64); }

int main() {
  Buffer buffer = make();
  const Buffer &extended = Buffer(32);
  cudaMemset(extended.data, 0, 32);
  return cudaMemset(buffer.data, 0, 64);
}
