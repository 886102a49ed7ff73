template <class T, int Threads> __global__ void running_total(const T *in, T *out, int chunks) {
  extern __shared__ __align__(8) char raw[];
  T *values = reinterpret_cast<T *>(raw), *carry = values + Threads;
  if (threadIdx.x == 0) *carry = 0;
  for (int c = 0; c < chunks; ++c) {
    values[threadIdx.x] = in[c * Threads + threadIdx.x];
    __syncthreads();
    out[c * Threads + threadIdx.x] = values[threadIdx.x] + *carry;  // expect: shared-race
    if (threadIdx.x == Threads - 1) *carry += values[threadIdx.x];  // expect: shared-race
    __syncthreads();
  }
}

void run(const float *in, float *out, int chunks, int threads) {
  const size_t bytes = (threads + 1) * sizeof(float);
  switch (threads) {
  case 64: running_total<float, 64><<<1, threads, bytes>>>(in, out, chunks); break;
  case 256: running_total<float, 256><<<1, threads, bytes>>>(in, out, chunks); break;
  }
}
