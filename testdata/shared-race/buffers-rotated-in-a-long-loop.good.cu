__global__ void sum_tiles(const float *in, float *out, int tiles) {
  __shared__ float tile[3][256];
  int stage = 0;
  float sum = 0;
  tile[stage][threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  for (int t = 1; t < tiles; t++) {
    tile[(stage + 1) % 3][threadIdx.x] = in[t * 256 + threadIdx.x];
    sum += tile[stage][255 - threadIdx.x];
    stage = (stage + 1) % 3;
    __syncthreads();
  }
  out[threadIdx.x] = sum + tile[stage][255 - threadIdx.x];
}

void run(const float *in, float *out) { sum_tiles<<<1, 256>>>(in, out, 1000); }
