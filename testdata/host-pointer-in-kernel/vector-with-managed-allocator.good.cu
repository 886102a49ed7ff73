#include <vector>

template <class T> struct ManagedAllocator {
  using value_type = T;
  T *allocate(size_t n) {
    T *memory;
    cudaMallocManaged(&memory, n * sizeof(T));
    return memory;
  }
  void deallocate(T *memory, size_t) { cudaFree(memory); }
};

__global__ void fill(int *x) { x[threadIdx.x] = 1; }

int main() {
  std::vector<int, ManagedAllocator<int>> values(64);
  fill<<<1, 64>>>(values.data());
  cudaDeviceSynchronize();
  return values[0] != 1;
}
