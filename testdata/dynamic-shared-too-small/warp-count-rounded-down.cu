__global__ void leaders(const int *in, int *out) {
  extern __shared__ int per_warp[];
  if (threadIdx.x % warpSize == 0) per_warp[threadIdx.x / warpSize] = in[threadIdx.x];  // expect: dynamic-shared-too-small
  __syncthreads();
  out[threadIdx.x] = per_warp[threadIdx.x / warpSize];  // expect: dynamic-shared-too-small
}

void run(const int *in, int *out) {
  const int threads = 200;
  void *args[] = {&in, &out};
  cudaLaunchKernel((const void *)leaders, 1, threads, args, threads / 32 * sizeof(int), 0);  // expect: dynamic-shared-too-small
}
