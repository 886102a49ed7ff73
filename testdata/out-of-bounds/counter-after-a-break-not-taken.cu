// The rows fill whole tiles, so none is left, and the last of the remainder lies before the array.
constexpr int ROWS = 65536, TILE = 16;

__global__ void accumulate(const float *in, float *out) {
  __shared__ float tile[TILE];
  float sum = 0;
  int left = ROWS;
  while (left > 0) {
    tile[threadIdx.x] = in[ROWS - left + threadIdx.x];
    __syncthreads();
    if (left < TILE) break;
    for (int i = 0; i < TILE; i++) sum += tile[i];
    __syncthreads();
    left -= TILE;
  }
  out[threadIdx.x] = sum + tile[left - 1]; // expect: out-of-bounds
}

void run(const float *in, float *out) { accumulate<<<1, TILE>>>(in, out); }
