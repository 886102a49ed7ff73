#include <cuda/atomic>
using Flag = cuda::atomic_ref<int, cuda::thread_scope_device>;

__global__ void relay(int *data, int *ready, int *out) {
  if (blockIdx.x == 0) {
    *data = 7;
    Flag(*ready).store(1, cuda::memory_order_relaxed);  // expect: missing-fence
  } else {
    Flag flag(*ready);
    while (flag.load(cuda::memory_order_acquire) != 1) {}
    *out = *data;
  }
}

void run(int *data, int *ready, int *out) { relay<<<2, 1>>>(data, ready, out); }
