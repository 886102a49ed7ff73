#include <thrust/device_vector.h>

template <class T> struct Everywhere {
  using value_type = T;
  Everywhere() = default;
  template <class U> Everywhere(const Everywhere<U> &) {}
  T *allocate(size_t count) {
    T *memory = nullptr;
    cudaMallocManaged(&memory, count * sizeof(T));
    return memory;
  }
  void deallocate(T *memory, size_t) { cudaFree(memory); }
};

int main() {
  thrust::device_vector<int, Everywhere<int>> scores(8);
  scores[0] = 3;
  return *thrust::raw_pointer_cast(scores.data());
}
