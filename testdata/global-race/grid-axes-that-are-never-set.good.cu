// Only x of the grid is ever set, so the axes that the kernel ignores have one block.
static dim3 blocks;

__global__ void halve(float *values, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) values[i] /= 2;
}

void normalize(float *values, int count) {
  blocks.x = (count + 511) / 512;
  halve<<<blocks, 512>>>(values, count);
}
