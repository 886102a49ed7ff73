__global__ void pick(const int *keys, int *out) {
  __shared__ int slots[64];
  const int own = threadIdx.x, other = 63 - own;
  slots[own] = own;
  __syncthreads();
  if (keys[own] < 50) slots[own] = 0;
  if (keys[own] < 0) out[own] = slots[other]; // expect: shared-race
}

void run(const int *keys, int *out) { pick<<<1, 64>>>(keys, out); }
