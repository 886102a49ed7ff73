__global__ void count(const int *in, int *out, int n) {
  int total = 0;
  for (int i = threadIdx.x; i < n; i += 32) total += __popc(__ballot_sync(~0u, in[i]));  // expect: warp-mask
  __syncthreads();
  out[threadIdx.x] = total;
}

void run(const int *in, int *out) { count<<<1, 32>>>(in, out, 100); }
