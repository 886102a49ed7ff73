__global__ void add(const float *in, float *total, int *lock) {
  if (threadIdx.x == 0) {
    while (atomicCAS(lock, 0, 1)) {}
    __threadfence();
  }
  __syncthreads();
  total[threadIdx.x] += in[blockIdx.x * 64 + threadIdx.x];  // expect: global-race
  if (threadIdx.x == 0) {
    __threadfence();
    atomicExch(lock, 0);
  }
}

void run(const float *in, float *total, int *lock) { add<<<16, 64>>>(in, total, lock); }
