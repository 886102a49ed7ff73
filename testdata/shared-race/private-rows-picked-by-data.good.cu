__global__ void tally(const unsigned char *in, int *out) {
  __shared__ int bins[64 * 4];
  for (int bin = 0; bin < 4; ++bin) bins[threadIdx.x * 4 + bin] = 0;
  bins[threadIdx.x * 4 + in[threadIdx.x] % 4] += 1;
  __syncthreads();
  out[threadIdx.x] = bins[threadIdx.x];
}
void run(const unsigned char *in, int *out) { tally<<<1, 64>>>(in, out); }
