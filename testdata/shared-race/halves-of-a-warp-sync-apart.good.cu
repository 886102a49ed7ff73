__global__ void k(int *x) {
  __shared__ int stage[128];
  const int t = threadIdx.x;
  stage[t] = x[t];
  __syncwarp(t < 16 ? 0xffffu : 0xffff0000u);
  x[t] = stage[t ^ 8];
}

void run(int *x) { k<<<1, 32>>>(x); }
