__global__ void difference(const float *in, float *out) {
  __shared__ float storage[66];
  float *centre = storage + 1;
  const float *end = storage + 66;
  const int t = threadIdx.x;
  centre[t] = in[t];
  if (t == 0) centre[-1] = centre[64] = 0;
  __syncthreads();
  out[t] = centre[t + 1] - centre[t - 1] + end[-1];
}

void run(const float *in, float *out) { difference<<<1, 64>>>(in, out); }
