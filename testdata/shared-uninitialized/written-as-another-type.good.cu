struct Params {
  float gain, bias;
  int shift, unused;
};

__global__ void apply(const Params *source, float *x) {
  __shared__ Params params;
  __shared__ int counts[8];
  if (threadIdx.x < sizeof(Params) / sizeof(int))
    reinterpret_cast<int *>(&params)[threadIdx.x] = reinterpret_cast<const int *>(source)[threadIdx.x];
  if (threadIdx.x == 0) memset(counts, 0, sizeof counts);
  __syncthreads();
  x[threadIdx.x] = x[threadIdx.x] * params.gain + params.bias + counts[threadIdx.x % 8];
}

void run(const Params *source, float *x) { apply<<<1, 64>>>(source, x); }
