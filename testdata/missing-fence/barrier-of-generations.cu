__device__ unsigned arrived;
__device__ volatile unsigned generation;

__device__ void meet() {
  __syncthreads();
  if (threadIdx.x == 0) {
    const unsigned mine = generation;
    if (atomicAdd(&arrived, 1) == gridDim.x - 1) {  // expect: missing-fence
      arrived = 0;
      __threadfence();
      generation = mine + 1;
    } else {
      while (generation == mine) {}
    }
    __threadfence();
  }
  __syncthreads();
}

__global__ void smooth(int *cells) {
  const int i = blockIdx.x * 64 + threadIdx.x;
  for (int step = 0; step < 3; step++) {
    const int other = cells[255 - i];
    meet();
    cells[i] += other; 
    meet();
  }
}

void run(int *cells) { smooth<<<4, 64>>>(cells); }
