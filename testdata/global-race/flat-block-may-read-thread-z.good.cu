// With no launch in sight, the block may be flat, and then each thread has a column to itself.
constexpr int kDepth = 8;

__global__ void brighten(float *volume, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int top = blockIdx.z * kDepth + threadIdx.z;
  if (x >= width || y >= height) return;
  float column[kDepth];
  for (int z = 0; z < kDepth; z++) column[z] = volume[((top + z) * height + y) * width + x];
  for (int z = 0; z < kDepth; z++) volume[((top + z) * height + y) * width + x] = column[z] + 1;
}
