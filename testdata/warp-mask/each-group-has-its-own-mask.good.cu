__global__ void group_sums(int *x) {
  const unsigned lane = threadIdx.x % 32, mask = 0xffu << (lane & ~7u);
  int value = x[threadIdx.x];
  if (lane / 8 != 1)
    for (int d = 4; d > 0; d /= 2) value += __shfl_xor_sync(mask, value, d, 8);
  __syncthreads();
  x[threadIdx.x] = value;
}

void run(int *x) { group_sums<<<1, 64>>>(x); }
