__global__ void count(const unsigned char *in, int *out) {
  __shared__ int bins[16];
  if (threadIdx.x < 16) bins[threadIdx.x] = 0;
  __syncthreads();
  bins[in[threadIdx.x] % 16]++;  // expect: shared-race
  __syncthreads();
  if (threadIdx.x < 16) out[threadIdx.x] = bins[threadIdx.x];
}
void run(const unsigned char *in, int *out) { count<<<1, 128>>>(in, out); }
