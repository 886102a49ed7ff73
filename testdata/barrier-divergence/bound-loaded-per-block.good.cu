__global__ void segment_sums(const int *starts, const float *in, float *out) {
  __shared__ float tile[64];
  const int end = starts[blockIdx.x + 1];
  float sum = 0;
  for (int base = starts[blockIdx.x]; base < end; base += 64) {
    tile[threadIdx.x] = base + threadIdx.x < end ? in[base + threadIdx.x] : 0;
    __syncthreads();
    sum += tile[63 - threadIdx.x];
    __syncthreads();
  }
  out[blockIdx.x * 64 + threadIdx.x] = sum;
}
