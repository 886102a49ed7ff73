// The whole block clears the bins; each warp then counts in its own slice with no barrier between.
__global__ void count(const unsigned char *in, unsigned *out) {
  __shared__ unsigned bins[2 * 256];
  for (int i = threadIdx.x; i < 512; i += 64) bins[i] = 0;
  unsigned *mine = bins + threadIdx.x / 32 * 256;
  atomicAdd(mine + in[threadIdx.x], 1); // expect: shared-race
  __syncthreads();
  for (int i = threadIdx.x; i < 256; i += 64) out[i] = bins[i] + bins[256 + i];
}
void run(const unsigned char *in, unsigned *out) { count<<<1, 64>>>(in, out); }
