__global__ void rotate_twice(int *x) {
  __shared__ int ring[64];
  const int t = threadIdx.x, next = (t + 1) % 64;
  ring[t] = x[t];
  const int positives = __syncthreads_count(x[t] > 0);
  const int value = ring[next];
  asm volatile("barrier.sync %0, %1;" ::"r"(1), "r"(64) : "memory");
  ring[t] = value + positives;
  if (__syncthreads_or(value)) x[t] = ring[next];
}

void run(int *x) { rotate_twice<<<1, 64>>>(x); }
