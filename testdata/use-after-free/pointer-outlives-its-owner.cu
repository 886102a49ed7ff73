#include <memory>

struct Free {
  void operator()(int *memory) const { cudaFree(memory); }
};

static int *make_table() {
  int *raw;
  cudaMalloc(&raw, 128);
  std::unique_ptr<int, Free> owner(raw);
  return owner.get();
}

int main() { return cudaMemset(make_table(), 0, 128); }  // expect: use-after-free
