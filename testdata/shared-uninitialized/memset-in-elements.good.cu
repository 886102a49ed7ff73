__global__ void k(int *out) {
  __shared__ int bins[128];
  if (threadIdx.x == 0) memset(bins, 0, sizeof bins);
  __syncthreads();
  out[threadIdx.x] = bins[threadIdx.x];
}
void run(int *out) { k<<<1, 128>>>(out); }
