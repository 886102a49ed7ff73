__global__ void sum_tiles(const float *in, float *out, int tiles) {
  __shared__ float buffers[2][64];
  float sum = 0;
  for (int t = 0; t < tiles; ++t) {
    float *tile = buffers[t & 1];
    tile[threadIdx.x] = in[t * 64 + threadIdx.x];
    __syncthreads();
    sum += tile[63 - threadIdx.x];
  }
  out[threadIdx.x] = sum;
}

void run(const float *in, float *out, int tiles) { sum_tiles<<<1, 64>>>(in, out, tiles); }
