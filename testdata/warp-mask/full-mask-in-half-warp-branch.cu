__global__ void fold(float *x) {
  float value = x[threadIdx.x];
  if (threadIdx.x % 32 < 16) value += __shfl_xor_sync(0xffffffff, value, 8);  // expect: warp-mask
  __syncthreads();
  x[threadIdx.x] = value;
}

void run(float *x) { fold<<<1, 64>>>(x); }
