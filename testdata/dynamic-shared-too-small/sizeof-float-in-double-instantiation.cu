template <class T> __global__ void pair_sums(const T *in, T *out) {
  extern __shared__ __align__(8) unsigned char raw[];
  T *slots = reinterpret_cast<T *>(raw);
  slots[threadIdx.x] = in[threadIdx.x];  // expect: dynamic-shared-too-small
  __syncthreads();
  out[threadIdx.x] = slots[threadIdx.x] + slots[threadIdx.x ^ 1];
}

template <class T> void run(const T *in, T *out) { pair_sums<<<1, 128, 128 * sizeof(float)>>>(in, out); }  // expect: dynamic-shared-too-small

template void run(const float *, float *);
template void run(const double *, double *);
