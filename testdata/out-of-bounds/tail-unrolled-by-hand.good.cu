// The loop leaves fewer than four rows, so the helper returns before it runs off the array.
__device__ void subtract(int count, float factor, const float *from, float *to) {
  to[0] -= factor * from[0];
  if (count <= 1) return;
  to[1] -= factor * from[1];
  if (count <= 2) return;
  to[2] -= factor * from[2];
  if (count <= 3) return;
  to[3] -= factor * from[3];
}

__global__ void solve(const float *matrix, float *out, int rows) {
  float sums[4] = {};
  while (rows > 0) {
    for (int i = 0; i < 4; i++) sums[i] += matrix[i];
    if (rows < 4) break;
    matrix += 4;
    rows -= 4;
  }
  if (rows > 1) subtract(rows - 1, sums[0], matrix, &sums[1]);
  out[blockIdx.x * blockDim.x + threadIdx.x] = sums[0] + sums[1] + sums[2] + sums[3];
}
