#define BLOCK_SIDE 64

__global__ void invert(unsigned char *image, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) image[y * width + x] ^= 0xff;
}

void run(unsigned char *image, int width, int height) {
  dim3 block(BLOCK_SIDE, BLOCK_SIDE);  // expect: launch-config
  dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
  invert<<<grid, block>>>(image, width, height);  // expect: launch-config
}
