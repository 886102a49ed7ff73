__global__ void k(int *x) {
  __shared__ int stage[128];
  const int t = threadIdx.x;
  if (t >= 32) {
    for (int round = 0; round < 3; round++) {
      asm volatile("bar.sync 1, 64;" ::: "memory");
      x[t] += stage[t - 32];
      asm volatile("bar.arrive 2, 64;" ::: "memory");
    }
  } else {
    for (int round = 0; round < 3; round++) {
      stage[t] = x[t] + round;
      asm volatile("bar.arrive 1, 64;" ::: "memory");
      asm volatile("bar.sync 2, 64;" ::: "memory");
    }
  }
}

void run(int *x) { k<<<1, 64>>>(x); }
