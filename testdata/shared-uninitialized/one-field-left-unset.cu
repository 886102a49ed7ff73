struct Stats {
  int count, largest;
  __device__ void reset() { count = 0; }
};

__global__ void summarise(const int *in, int *out) {
  __shared__ Stats stats;  // expect: shared-uninitialized
  if (threadIdx.x == 0) stats.reset();
  __syncthreads();
  atomicAdd(&stats.count, 1);
  atomicMax(&stats.largest, in[threadIdx.x]);  // expect: shared-uninitialized
  __syncthreads();
  if (threadIdx.x == 0) *out = stats.count + stats.largest;  // expect: shared-uninitialized
}

void run(const int *in, int *out) { summarise<<<1, 64>>>(in, out); }
