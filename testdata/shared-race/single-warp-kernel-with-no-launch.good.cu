// The extent and the warp barrier both say that a block is one warp.
__global__ void reverse_warp(int *x) {
  __shared__ int lanes[32];
  lanes[threadIdx.x] = x[blockIdx.x * 32 + threadIdx.x];
  __syncwarp();
  x[blockIdx.x * 32 + threadIdx.x] = lanes[31 - threadIdx.x];
}
