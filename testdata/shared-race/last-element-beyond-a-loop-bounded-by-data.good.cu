// The loop stops before the element that thread 0 updates.
__global__ void shift(const int *lengths, const float *in, float *out) {
  __shared__ float row[64];
  const int last = 2 * lengths[blockIdx.x];
  row[threadIdx.x] = row[threadIdx.x + 32] = 0;
  __syncthreads();
  if (threadIdx.x == 0) row[last] += 1;
  for (int i = threadIdx.x; i < last; i += 32) row[i] = in[i];
  __syncthreads();
  out[blockIdx.x * 32 + threadIdx.x] = row[threadIdx.x];
}

void run(const int *lengths, const float *in, float *out) { shift<<<4, 32>>>(lengths, in, out); }
