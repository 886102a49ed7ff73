// The guard never splits a block, since the host refuses any other length.
__global__ void reverse_blocks(float *x, int n) {
  __shared__ float tile[128];
  const int i = blockIdx.x * 128 + threadIdx.x;
  if (i < n) {
    tile[threadIdx.x] = x[i];
    __syncthreads();
    x[i] = tile[127 - threadIdx.x];
  }
}

bool run(float *x, int n) {
  if (n % 128 != 0) return false;
  reverse_blocks<<<(n + 127) / 128, 128>>>(x, n);
  return true;
}
