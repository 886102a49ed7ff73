__device__ unsigned matches;

__global__ void count_multiples(int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && i % 3 == 0) matches++;  // expect: global-race
}
