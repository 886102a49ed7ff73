template <bool Staged> struct Loader {
  static __device__ float load(const float *in) {
    extern __shared__ float stage[];
    stage[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    return stage[threadIdx.x ^ 1];
  }
};
template <> struct Loader<false> {
  static __device__ float load(const float *in) { return in[threadIdx.x ^ 1]; }
};

template <bool Staged> __global__ void exchange(const float *in, float *out) { out[threadIdx.x] = Loader<Staged>::load(in); }

void direct(const float *in, float *out) { exchange<false><<<1, 64>>>(in, out); }
void staged(const float *in, float *out) { exchange<true><<<1, 64, 256>>>(in, out); }
