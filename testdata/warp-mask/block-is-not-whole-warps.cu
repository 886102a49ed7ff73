template <class T> __device__ T warp_sum(T value) {
  for (int d = warpSize / 2; d > 0; d /= 2) value += __shfl_down_sync(~0u, value, d);  // expect: warp-mask
  return value;
}

__global__ void sum(const int *in, int *total) {
  const int value = warp_sum(in[threadIdx.x]);  // expect: warp-mask
  if (threadIdx.x % warpSize == 0) atomicAdd(total, value);
}

void run(const int *in, int *total) { sum<<<1, 48>>>(in, total); }
