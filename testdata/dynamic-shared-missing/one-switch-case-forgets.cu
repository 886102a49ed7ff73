template <int Block> __global__ void first_plus_last(const int *in, int *out) {
  extern __shared__ int cache[];
  cache[threadIdx.x] = in[threadIdx.x];  // expect: dynamic-shared-missing
  __syncthreads();
  if (threadIdx.x == 0) *out = cache[0] + cache[Block - 1];
}

void dispatch(int threads, const int *in, int *out) {
  const size_t bytes = threads * sizeof(int);
  switch (threads) {
  case 256: first_plus_last<256><<<1, threads, bytes>>>(in, out); break;
  case 128: first_plus_last<128><<<1, threads>>>(in, out); break;  // expect: dynamic-shared-missing
  case 64: first_plus_last<64><<<1, threads, bytes>>>(in, out); break;
  }
}
