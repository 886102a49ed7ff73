__global__ void claim(int *next, int *slots) {
  int base = 0;
  if ((threadIdx.x & 31) == 0) {
    base = atomicAdd(next, 32);
    base = __shfl_sync(0xffffffff, base, 0);  // expect: warp-mask
  }
  __syncthreads();
  slots[blockIdx.x * blockDim.x + threadIdx.x] = base + (threadIdx.x & 31);
}
