__global__ void k(int *x) {
  __shared__ int stage[128];
  const int t = threadIdx.x;
  stage[t] = x[t];
  __syncwarp(3u << (t & 30));
  __syncwarp(0x55555555u << (t & 1));
  x[t] = stage[t ^ 5];
}

void run(int *x) { k<<<1, 32>>>(x); }
