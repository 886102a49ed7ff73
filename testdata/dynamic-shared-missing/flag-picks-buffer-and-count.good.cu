// One run-time flag decides both the byte count and whether the kernel uses it.
__global__ void reverse(int *data, int *spill, bool fits) {
  extern __shared__ int fast[];
  int *stage = fits ? fast : spill;
  stage[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = stage[blockDim.x - 1 - threadIdx.x];
}

void run(int *data, int *spill, bool fits) { reverse<<<1, 256, fits ? 256 * sizeof(int) : 0>>>(data, spill, fits); }
