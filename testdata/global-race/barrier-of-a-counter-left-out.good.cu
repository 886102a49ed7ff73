__device__ unsigned arrived;

__device__ void meet() {
  __syncthreads();
  if (threadIdx.x == 0) {
    __threadfence();
    const unsigned goal = (atomicAdd(&arrived, 1) / gridDim.x + 1) * gridDim.x; 
    while (atomicAdd(&arrived, 0) < goal) {}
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
