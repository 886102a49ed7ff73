#include <cuda/atomic>

struct Mutex {
  cuda::atomic_ref<int, cuda::thread_scope_device> word;
  __device__ void lock() {
    for (int free = 0; !word.compare_exchange_weak(free, 1, cuda::memory_order_acquire);) free = 0;
  }
  __device__ void unlock() { word.store(0, cuda::memory_order_release); }
};

__global__ void add(const float *in, float *total, int *lock) {
  if (threadIdx.x != 0) return;
  Mutex mutex{cuda::atomic_ref<int, cuda::thread_scope_device>(*lock)};
  mutex.lock();
  *total += in[blockIdx.x];
  mutex.unlock();
}

void run(const float *in, float *total, int *lock) { add<<<16, 64>>>(in, total, lock); }
