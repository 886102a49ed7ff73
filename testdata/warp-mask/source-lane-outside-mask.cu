__global__ void broadcast(int *x) {
  int value = x[threadIdx.x];
  if (threadIdx.x >= 16) value = __shfl_sync(0xffff0000, value, 0);  // expect: warp-mask
  x[threadIdx.x] = value;
}

void run(int *x) { broadcast<<<1, 32>>>(x); }
