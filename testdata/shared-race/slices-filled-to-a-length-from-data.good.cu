// No row is longer than the stride, so the two slices don't meet.
__global__ void blend(const float *a, const float *b, const int *lengths, float *out, int stride) {
  extern __shared__ float slices[];
  float *left = slices, *right = slices + stride;
  const int length = lengths[blockIdx.x], row = blockIdx.x * stride;
  for (int i = threadIdx.x; i < length; i += blockDim.x) {
    left[i] = a[row + i];
    right[i] = b[row + i];
  }
  __syncthreads();
  for (int i = threadIdx.x; i < length; i += blockDim.x) out[row + i] = left[i] + right[length - 1 - i];
}

void run(const float *a, const float *b, const int *lengths, float *out) {
  blend<<<2, 32, 2 * 4 * sizeof(float)>>>(a, b, lengths, out, 4);
}
