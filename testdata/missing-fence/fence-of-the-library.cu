#include <cuda/atomic>

__global__ void relay(int *data, cuda::atomic<int> *ready, int *out) {
  if (blockIdx.x == 0) {
    *data = 7;
    cuda::atomic_thread_fence(cuda::memory_order_release, cuda::thread_scope_block);
    ready->store(1, cuda::memory_order_relaxed);  // expect: missing-fence
  } else {
    while (!ready->load(cuda::memory_order_relaxed)) {}
    cuda::atomic_thread_fence(cuda::memory_order_acquire);
    *out = *data;
  }
}

void run(int *data, cuda::atomic<int> *ready, int *out) { relay<<<2, 1>>>(data, ready, out); }
