constexpr int kTile = 16;

__global__ void multiply(const float *a, const float *b, float *c, int n) {
  __shared__ float tile_a[kTile][kTile], tile_b[kTile][kTile];
  const int tx = threadIdx.x, ty = threadIdx.y;
  const int row = blockIdx.y * kTile + ty, col = blockIdx.x * kTile + tx;
  float sum = 0;
  for (int base = 0; base < n; base += kTile) {
    tile_a[ty][tx] = a[row * n + base + tx];  // expect: shared-race
    tile_b[ty][tx] = b[(base + ty) * n + col];  // expect: shared-race
    __syncthreads();
    for (int k = 0; k < kTile; ++k) sum += tile_a[ty][k] * tile_b[k][tx];  // expect: shared-race
  }
  c[row * n + col] = sum;
}
