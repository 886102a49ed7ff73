#include <cuda/atomic>

__global__ void relay(int *data, cuda::atomic<int> *ready, int *out) {
  if (blockIdx.x == 0) {
    *data = 7;
    *ready = 1;
    ready->notify_all();
  } else {
    ready->wait(0, cuda::memory_order_acquire);
    *out = *data;
  }
}

void run(int *data, cuda::atomic<int> *ready, int *out) { relay<<<2, 1>>>(data, ready, out); }
