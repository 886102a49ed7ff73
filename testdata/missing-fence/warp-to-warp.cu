// The side that waits is run first.
__global__ void relay(int *out) {
  __shared__ int stage[32];
  __shared__ volatile int ready;
  if (threadIdx.x == 0) ready = 0;
  __syncthreads();
  if (threadIdx.x >= 32) {
    while (!ready) {}
    __threadfence_block();
    out[threadIdx.x] = stage[threadIdx.x - 32];
  } else {
    stage[threadIdx.x] = threadIdx.x;
    __syncwarp();
    if (threadIdx.x == 0) ready = 1;  // expect: missing-fence
  }
}

void run(int *out) { relay<<<1, 64>>>(out); }
