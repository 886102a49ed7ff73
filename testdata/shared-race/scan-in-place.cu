__global__ void inclusive_scan(int *x) {
  extern __shared__ int sums[];
  const int t = threadIdx.x;
  sums[t] = x[t];
  for (int offset = 1; offset < blockDim.x; offset <<= 1) {
    __syncthreads();
    if (t >= offset) sums[t] += sums[t - offset];  // expect: shared-race
  }
  x[t] = sums[t];
}

void run(int *x) { inclusive_scan<<<1, 128, 128 * sizeof(int)>>>(x); }
