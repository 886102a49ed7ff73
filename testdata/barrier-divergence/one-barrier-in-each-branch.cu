__global__ void split(int *x) {
  if (threadIdx.x % 2 == 0) {  // expect: barrier-divergence
    x[threadIdx.x] = 0;
    __syncthreads();  // expect: barrier-divergence
  } else {
    x[threadIdx.x] = 1;
    __syncthreads();  // expect: barrier-divergence
  }
}

void run(int *x) { split<<<1, 64>>>(x); }
