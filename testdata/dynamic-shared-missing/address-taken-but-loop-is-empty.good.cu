__global__ void add_biases(float *x, const float *biases, int count) {
  extern __shared__ float cached[];
  for (int b = threadIdx.x; b < count; b += blockDim.x) cached[b] = biases[b];
  __syncthreads();
  float value = x[threadIdx.x] * 2;
  for (const float *b = cached; b != cached + count; ++b) value += *b;
  x[threadIdx.x] = value;
}

void without_biases(float *x) { add_biases<<<1, 64>>>(x, nullptr, 0); }
