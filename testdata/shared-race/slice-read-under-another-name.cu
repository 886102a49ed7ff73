// The helper's parameter is the very array that was just filled, so no length keeps the two apart.
__device__ float sum_of(const float *values, int length) {
  float sum = 0;
  for (int i = 0; i < length; i++) sum += values[i]; // expect: shared-race
  return sum;
}

__global__ void sum_rows(const float *in, const int *lengths, float *out) {
  extern __shared__ float row[];
  const int length = lengths[blockIdx.x];
  for (int i = threadIdx.x; i < length; i += blockDim.x) row[i] = in[blockIdx.x * 64 + i];
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum_of(row, length);
}

void run(const float *in, const int *lengths, float *out) { sum_rows<<<2, 64, 64 * sizeof(float)>>>(in, lengths, out); }
