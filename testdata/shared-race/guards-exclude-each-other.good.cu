// An odd key's slot is rewritten, and only an even key's is read.
__global__ void pick(const int *keys, int *out) {
  __shared__ int slots[64];
  const int own = threadIdx.x, other = 63 - own;
  slots[own] = own;
  __syncthreads();
  if (keys[own] % 2 == 1) slots[own] = 0;
  if (!(keys[other] & 1)) out[own] = slots[other];
}

void run(const int *keys, int *out) { pick<<<1, 64>>>(keys, out); }
