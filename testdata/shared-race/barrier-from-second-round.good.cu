__global__ void sum_tiles(const float *in, float *out, int n) {
  __shared__ float tile[64];
  float sum = 0;
  for (int base = 0; base < n; base += 64) {
    if (base > 0) __syncthreads();
    tile[threadIdx.x] = in[base + threadIdx.x];
    __syncthreads();
    sum += tile[threadIdx.x ^ 32];
  }
  out[threadIdx.x] = sum;
}

void run(const float *in, float *out, int n) { sum_tiles<<<1, 64>>>(in, out, n); }
