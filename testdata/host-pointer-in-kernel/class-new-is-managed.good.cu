struct Managed {
  void *operator new(size_t bytes) {
    void *memory;
    cudaMallocManaged(&memory, bytes);
    return memory;
  }
  void operator delete(void *memory) { cudaFree(memory); }
};

struct Counter : Managed {
  int value = 0;
};

__global__ void bump(Counter *counter) { atomicAdd(&counter->value, 1); }

int main() {
  Counter *counter = new Counter;
  bump<<<1, 32>>>(counter);
  cudaDeviceSynchronize();
  const int value = counter->value;
  delete counter;
  return value != 32;
}
