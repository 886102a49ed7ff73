__global__ void dot(const float *a, const float *b, float *out, int n) {
  __shared__ float sums[256];  // expect: shared-uninitialized
  for (int i = threadIdx.x; i < n; i += blockDim.x) sums[threadIdx.x] += a[i] * b[i];  // expect: shared-uninitialized
  out[blockIdx.x * blockDim.x + threadIdx.x] = sums[threadIdx.x];  // expect: shared-uninitialized
}
