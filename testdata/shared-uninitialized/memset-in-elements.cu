__global__ void k(int *out) {
  __shared__ int bins[128];
  if (threadIdx.x == 0) memset(bins, 0, 128);
  __syncthreads();
  out[threadIdx.x] = bins[threadIdx.x]; // expect: shared-uninitialized
}
void run(int *out) { k<<<1, 128>>>(out); }
