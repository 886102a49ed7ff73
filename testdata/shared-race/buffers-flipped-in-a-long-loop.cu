// Only the last tile, which is used after the loop, lacks its barrier.
__global__ void sum_tiles(const float *in, float *out, int tiles) {
  __shared__ float tile[2][256];
  int side = 0;
  float sum = 0;
  tile[side][threadIdx.x] = in[threadIdx.x];
  for (int t = 1; t < tiles; t++) {
    __syncthreads();
    sum += tile[side][255 - threadIdx.x];
    side ^= 1;
    tile[side][threadIdx.x] = in[t * 256 + threadIdx.x];
  }
  out[threadIdx.x] = sum + tile[side][255 - threadIdx.x]; // expect: shared-race
}

void run(const float *in, float *out) { sum_tiles<<<1, 256>>>(in, out, 1001); }
