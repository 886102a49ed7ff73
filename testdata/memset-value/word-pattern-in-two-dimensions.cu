#define OPAQUE_BLACK 0xff000000

void clear(unsigned *pixels, size_t pitch, int width, int height) {
  cudaMemset2D(pixels, pitch, OPAQUE_BLACK, width * sizeof(unsigned), height);  // expect: memset-value
}
