__global__ void scan(int *x, int n) {
  if (threadIdx.x >= n) return;
  int value = x[threadIdx.x];
  for (int d = 1; d < 32; d *= 2) {
    const int below = __shfl_up_sync(~0u, value, d);
    if (threadIdx.x >= d) value += below;
  }
  x[threadIdx.x] = value;
}

void run(int *x) { scan<<<1, 32>>>(x, 20); }
