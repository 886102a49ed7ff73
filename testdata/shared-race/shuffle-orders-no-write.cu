__global__ void k(int *x) {
  __shared__ int stage[128];
  const int t = threadIdx.x;
  stage[t] = x[t];
  const int first = __shfl_sync(~0u, t, 0);
  x[t] = stage[t ^ 1] + first;  // expect: shared-race
}

void run(int *x) { k<<<1, 32>>>(x); }
