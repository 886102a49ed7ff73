__global__ void child(const int *half, int *out) { out[threadIdx.x] = half[threadIdx.x]; }

__global__ void parent(int *out) {
  extern __shared__ int staged[];
  staged[threadIdx.x] = threadIdx.x;
  __syncthreads();
  const int *upper = staged + blockDim.x / 2;
  if (threadIdx.x == 0) child<<<1, blockDim.x / 2>>>(upper, out);  // expect: device-launch-local-pointer
}

void run(int *out) { parent<<<1, 64, 64 * sizeof(int)>>>(out); }
