__global__ void histogram(const unsigned char *in, unsigned *out, int n) {
  __shared__ unsigned bins[256];
  bins[threadIdx.x] = 0;
  __syncthreads();
  for (int i = threadIdx.x; i < n; i += 256) atomicAdd(&bins[in[i]], 1u);  // expect: shared-race
  out[threadIdx.x] = bins[threadIdx.x];  // expect: shared-race
}

void run(const unsigned char *in, unsigned *out, int n) { histogram<<<1, 256>>>(in, out, n); }
