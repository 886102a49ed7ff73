#include <cuda/barrier>

__global__ void reverse(float *x) {
  __shared__ cuda::barrier<cuda::thread_scope_block> ready;
  __shared__ float row[128];
  if (threadIdx.x == 0) init(&ready, blockDim.x);
  __syncthreads();
  row[threadIdx.x] = x[threadIdx.x];
  ready.arrive_and_wait();
  x[threadIdx.x] = row[127 - threadIdx.x];
}

void run(float *x) { reverse<<<1, 128>>>(x); }
