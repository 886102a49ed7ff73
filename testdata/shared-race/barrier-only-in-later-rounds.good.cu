__global__ void delay_line(const float *in, float *out) {
  __shared__ float ring[64];
  for (int step = 0; step < 1000; ++step) {
    if (step == 0) ring[threadIdx.x] = in[threadIdx.x];
    if (step == 999) out[threadIdx.x] = ring[63 - threadIdx.x];
    if (step >= 4) __syncthreads();
  }
}
void run(const float *in, float *out) { delay_line<<<1, 64>>>(in, out); }
