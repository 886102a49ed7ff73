// The caller supplies both the length and the byte count.
__global__ void last_of(const float *in, float *out, int n) {
  extern __shared__ float copy[];
  for (int i = threadIdx.x; i < n; i += blockDim.x) copy[i] = in[i];
  __syncthreads();
  if (threadIdx.x == 0 && n > 0) *out = copy[n - 1];
}

void run(const float *in, float *out, int n, size_t shared_bytes) { last_of<<<1, 128, shared_bytes>>>(in, out, n); }
