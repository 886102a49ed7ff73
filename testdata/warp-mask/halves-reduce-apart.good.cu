// What crosses the middle never reaches lane 0 or 16.
__global__ void k(int *out) {
  unsigned mine = 0xffffu << (threadIdx.x & 16);
  int v = out[threadIdx.x];
  for (int d = 8; d; d /= 2) v += __shfl_down_sync(mine, v, d);
  if (threadIdx.x % 16 == 0) out[32 + threadIdx.x] = v;
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 32>>>(out);
}
