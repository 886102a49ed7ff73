__global__ void multiply(const float *a, const float *b, float *c, int tile) {
  extern __shared__ float tile_a[];  // expect: dynamic-shared-alias
  extern __shared__ float tile_b[];  // expect: dynamic-shared-alias
  const int at = threadIdx.y * tile + threadIdx.x;
  tile_a[at] = a[at];  // expect: dynamic-shared-alias
  tile_b[at] = b[at];  // expect: dynamic-shared-alias
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < tile; ++k) sum += tile_a[threadIdx.y * tile + k] * tile_b[k * tile + threadIdx.x];  // expect: dynamic-shared-alias
  c[at] = sum;
}

void run(const float *a, const float *b, float *c) { multiply<<<1, dim3(16, 16), 2 * 256 * sizeof(float)>>>(a, b, c, 16); }
