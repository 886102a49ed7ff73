__global__ void subtract_first(const float *in, float *out) {
  __shared__ float first;
  if (threadIdx.x == 0) first = in[0];  // expect: shared-race
  __threadfence_block();
  out[threadIdx.x] = in[threadIdx.x] - first;  // expect: shared-race
}

void run(const float *in, float *out) { subtract_first<<<1, 128>>>(in, out); }
