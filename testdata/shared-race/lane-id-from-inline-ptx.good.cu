__device__ unsigned lane_id() {
  unsigned lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lane;
}

__global__ void reverse(int *x) {
  __shared__ int slots[32], first;
  slots[lane_id()] = x[threadIdx.x];
  if (lane_id() == 0) first = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = slots[31 - lane_id()] - first;
}

void run(int *x) { reverse<<<1, 32>>>(x); }
