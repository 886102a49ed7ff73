__global__ void previous(const float *in, float *out) {
  const int left = threadIdx.x - 1;
  const int offset = -1;
  out[threadIdx.x] = left >= 0 ? in[left] + in[threadIdx.x + offset] : 0;
}

void run(const float *in, float *out) { previous<<<1, 64>>>(in, out); }
