__global__ void difference(const float *in, float *out) {
  extern __shared__ float window[];  // expect: shared-uninitialized
  window[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = window[threadIdx.x + 1] - window[threadIdx.x];  // expect: shared-uninitialized
}

void run(const float *in, float *out) { difference<<<1, 64, 65 * sizeof(float)>>>(in, out); }
