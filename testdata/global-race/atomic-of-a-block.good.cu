#include <cuda/atomic>

__global__ void count(int *each, int *all) {
  atomicAdd_block(&each[blockIdx.x], 1);
  cuda::atomic_ref<int, cuda::thread_scope_device>(*all)++;
}

void run(int *each, int *all) { count<<<8, 64>>>(each, all); }
