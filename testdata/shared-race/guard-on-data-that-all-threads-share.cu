// The limit is one for the whole block, so it doesn't keep the first lanes from their neighbours' slots.
__global__ void shift(int *x, const int *limit) {
  __shared__ int slots[64];
  const int t = threadIdx.x;
  slots[t] = x[t];  // expect: shared-race
  __syncwarp();
  if (t > 0 && t < limit[0]) x[t] = slots[t - 1];  // expect: shared-race
}

void run(int *x, const int *limit) { shift<<<1, 64>>>(x, limit); }
