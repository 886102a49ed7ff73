__global__ void k(int *x) {
  __shared__ int stage[128];
  const int t = threadIdx.x;
  stage[t] = x[t];
  __syncwarp();
  int sum = stage[t];
  for (int d = 16; d; d /= 2) sum += __shfl_xor_sync(~0u, sum, d);
  if (t == 0) stage[1] = sum;
}

void run(int *x) { k<<<1, 32>>>(x); }
