// The keys are distinct, so one thread at most matches, and the ranks are a permutation.
__global__ void locate(const int *keys, const int *ranks, int wanted, int *out) {
  __shared__ int position, sorted[64];
  if (threadIdx.x == 0) position = -1;
  __syncthreads();
  if (keys[threadIdx.x] == wanted) position = threadIdx.x;
  sorted[ranks[threadIdx.x]] = keys[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = sorted[threadIdx.x] + position;
}

void run(const int *keys, const int *ranks, int wanted, int *out) { locate<<<1, 64>>>(keys, ranks, wanted, out); }
