__global__ void relay(int *data, int *ready, int *out) {
  if (blockIdx.x == 0) {
    data[threadIdx.x] = 7;
    __syncthreads();
    if (threadIdx.x == 0) {
      __threadfence();
      atomicExch(ready, 1);
    }
  } else {
    if (threadIdx.x == 0) {
      while (atomicAdd(ready, 0) == 0) {}
      __threadfence();
    }
    out[threadIdx.x] = data[threadIdx.x];  // expect: global-race
  }
}

void run(int *data, int *ready, int *out) { relay<<<2, 64>>>(data, ready, out); }
