__global__ void exchange(int *x) {
  __shared__ int slots[64];
  if (threadIdx.x < 64) {
    slots[threadIdx.x] = x[threadIdx.x];
    asm volatile("bar.sync 1, 64;" ::: "memory");
    x[threadIdx.x] = slots[threadIdx.x ^ 32];
  }
}

void run(int *x) { exchange<<<1, 128>>>(x); }
