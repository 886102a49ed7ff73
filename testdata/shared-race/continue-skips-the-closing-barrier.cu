__global__ void sum_tiles(const float *in, float *out, int tiles) {
  __shared__ float tile[64];
  float sum = 0;
  for (int t = 0; t < tiles; ++t) {
    tile[threadIdx.x] = in[t * 64 + threadIdx.x];  // expect: shared-race
    __syncthreads();
    if (tile[0] == 0) continue;  // expect: shared-race
    sum += tile[63 - threadIdx.x];
    __syncthreads();
  }
  out[threadIdx.x] = sum;
}

void run(const float *in, float *out, int tiles) { sum_tiles<<<1, 64>>>(in, out, tiles); }
