__global__ void peak(const int *x, int *out) {
  __shared__ int best;
  if (threadIdx.x == 0) best = 0;
  __syncthreads();
  if (x[threadIdx.x] % 2 && x[threadIdx.x] > best) best = x[threadIdx.x]; // expect: shared-race
  __syncthreads();
  out[threadIdx.x] = best;
}

void run(const int *x, int *out) { peak<<<1, 64>>>(x, out); }
