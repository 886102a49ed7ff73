#include <cuda/atomic>
using Flag = cuda::atomic_ref<int, cuda::thread_scope_block>;

__global__ void relay(int *data, int *ready, int *out) {
  if (blockIdx.x == 0) {
    *data = 7;
    Flag(*ready).store(1, cuda::memory_order_release);  // expect: missing-fence
  } else {
    while (!Flag(*ready).load(cuda::memory_order_acquire)) {}  // tolerate: global-race
    *out = *data;
  }
}

void run(int *data, int *ready, int *out) { relay<<<2, 1>>>(data, ready, out); }
