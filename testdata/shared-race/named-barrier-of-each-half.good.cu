__global__ void k(int *x) {
  __shared__ int stage[128];
  const int t = threadIdx.x;
  stage[t] = x[t];
  asm volatile("bar.sync %0, 64;" ::"r"(1 + t / 64) : "memory");
  x[t] = stage[t ^ 32];
}

void run(int *x) { k<<<1, 128>>>(x); }
