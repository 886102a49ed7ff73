__global__ void add_unmasked(float *out, const float *mask, int columns) {
  __shared__ float slice[64];
  float sum = 0;
  for (int start = blockIdx.x * 64; start < columns; start += gridDim.x * 64) {
    slice[threadIdx.x] = mask[start + threadIdx.x];
    __syncthreads();
    const bool is_masked = isinf(slice[0]);
    const float value = slice[63 - threadIdx.x];
    __syncthreads();
    if (is_masked) continue;
    sum += value;
  }
  out[blockIdx.x * 64 + threadIdx.x] = sum;
}

void run(float *out, const float *mask, int columns, int blocks) {
  add_unmasked<<<blocks, 64>>>(out, mask, columns);
}
