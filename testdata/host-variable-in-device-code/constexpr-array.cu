constexpr float kTaps[3] = {0.25f, 0.5f, 0.25f};

__global__ void smooth(const float *in, float *out) {
  float sum = 0;
  for (int k = 0; k < 3; ++k) sum += kTaps[k] * in[threadIdx.x + k];  // expect: host-variable-in-device-code
  out[threadIdx.x] = sum;
}

void run(const float *in, float *out) { smooth<<<1, 64>>>(in, out); }
