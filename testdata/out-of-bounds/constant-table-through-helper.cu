__constant__ float kernel_taps[5];

__device__ float tap(int offset) { return kernel_taps[offset]; }  // expect: out-of-bounds

__global__ void convolve(const float *padded, float *out) {
  float sum = 0;
  for (int k = -2; k <= 2; ++k) sum += tap(k) * padded[threadIdx.x + 2 + k];  // expect: out-of-bounds
  out[threadIdx.x] = sum;
}

void run(const float *padded, float *out) { convolve<<<1, 64>>>(padded, out); }
