// The barrier orders one block; the others may add before the total is cleared.
__global__ void sum(const int *in, int *total) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i == 0) *total = 0;  // expect: global-race
  __syncthreads();
  atomicAdd(total, in[i]);  // expect: global-race
}

void run(const int *in, int *total) { sum<<<8, 128>>>(in, total); }
