// The remainder runs only when rows are left over, and then the second loop doesn't run at all.
constexpr unsigned ROWS = 64, TILE = 16;

__global__ void accumulate(const float *in, float *out, int rows) {
  __shared__ float tile[TILE];
  const int first = blockIdx.x * ROWS;
  float sum = 0;
  int left = min(rows - first, ROWS);
  while (left > 0) {
    tile[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    if (left < TILE) break;
    for (int i = 0; i < TILE; i++) sum += in[i] * tile[i];
    __syncthreads();
    left -= TILE;
  }
  for (int i = 0; i < left; i++)
    if (threadIdx.x <= i + 3) sum += tile[i];
  for (left = rows - first - ROWS; left > 0; left -= TILE) {
    tile[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    sum += tile[0];
    __syncthreads();
  }
  out[blockIdx.x * TILE + threadIdx.x] = sum;
}

void run(const float *in, float *out, int rows, int blocks) { accumulate<<<blocks, TILE>>>(in, out, rows); }
