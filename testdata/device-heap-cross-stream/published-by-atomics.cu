// The pointer is stored, or taken, by an atomic.
#include <cuda/atomic>
using Word = unsigned long long;
__device__ Word head;
__global__ void offer() { atomicCAS(&head, 0, (Word)malloc(256)); }
__global__ void take(int *out) {
  if (int *block = (int *)atomicExch(&head, 0)) *out = block[0];
}
__global__ void store(int **slot) {
  cuda::atomic_ref<int *, cuda::thread_scope_device>(*slot).store(new int[64]());
}
__global__ void load(int **slot, int *out) {
  cuda::atomic_ref<int *, cuda::thread_scope_device> shared(*slot);
  *out = shared.load()[0];
}

int main() {
  int **slot, *out;
  cudaMalloc(&slot, sizeof *slot);
  cudaMalloc(&out, 8);
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  offer<<<1, 1, 0, first>>>();
  take<<<1, 1, 0, second>>>(out);  // expect: device-heap-cross-stream
  store<<<1, 1, 0, first>>>(slot);
  load<<<1, 1, 0, second>>>(slot, out + 1);  // expect: device-heap-cross-stream #2
}
