__global__ void sum(const float *in, float *out, int n) {
  __shared__ float part[128];
  const int base = blockIdx.x * 128, valid = min(128, n - base);
  if (base + threadIdx.x < n) part[threadIdx.x] = in[base + threadIdx.x];
  __syncthreads();
  if (threadIdx.x == 0) {
    float total = 0;
    for (int t = 0; t < valid; ++t) total += part[t];
    out[blockIdx.x] = total;
  }
}

void run(const float *in, float *out, int n) { sum<<<(n + 127) / 128, 128>>>(in, out, n); }
