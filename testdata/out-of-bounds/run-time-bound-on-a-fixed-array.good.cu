// The caller promises k <= 16; nothing in the file says that it is larger.
__global__ void sum_first(const float *in, float *out, int k) {
  float best[16];
  for (int j = 0; j < k; ++j) best[j] = in[threadIdx.x * k + j];
  float sum = 0;
  for (int j = 0; j < k; ++j) sum += best[j];
  out[threadIdx.x] = sum;
}

void run(const float *in, float *out, int k) { sum_first<<<1, 64>>>(in, out, k); }
