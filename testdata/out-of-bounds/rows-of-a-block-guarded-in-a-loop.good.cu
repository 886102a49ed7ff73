// Each block walks down its 16 rows, and tests each of them.
__global__ void brighten(unsigned char *out, const unsigned char *in, int width, int height, int pitch) {
  const int x = blockIdx.x * 128 + threadIdx.x;
  for (int i = 0; i < 16; i++) {
    const int y = blockIdx.y * 16 + i;
    if (x < width && y < height) out[x + y * pitch] = in[x + y * pitch] + 1;
  }
}

void run(unsigned char *out, const unsigned char *in, int width, int height, int pitch) {
  brighten<<<dim3((width + 127) / 128, (height + 15) / 16), 128>>>(out, in, width, height, pitch);
}
