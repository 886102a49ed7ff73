__device__ float from_first_thread(float value) {
  extern __shared__ float mailbox[];  // expect: dynamic-shared-alias
  if (threadIdx.x == 0) mailbox[0] = value;  // expect: dynamic-shared-alias
  __syncthreads();
  return mailbox[0];
}

__global__ void normalise(const float *in, const float *scales, float *out) {
  extern __shared__ float row[];  // expect: dynamic-shared-alias
  row[threadIdx.x] = in[threadIdx.x];  // expect: dynamic-shared-alias
  __syncthreads();
  const float scale = from_first_thread(scales[threadIdx.x]);
  out[threadIdx.x] = row[threadIdx.x] / scale;  // expect: dynamic-shared-alias
}

void run(const float *in, const float *scales, float *out) { normalise<<<1, 128, 129 * sizeof(float)>>>(in, scales, out); }
