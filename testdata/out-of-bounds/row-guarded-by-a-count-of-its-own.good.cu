// The caller keeps `used` within `rows`.
__global__ void scale(float *out, const float *in, int used, int width) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i / width >= used) return;
  out[i] = 2 * in[i];
}

void run(float *out, const float *in, int width, int rows, int used) {
  scale<<<(width * rows + 255) / 256, 256>>>(out, in, used, width);
}
