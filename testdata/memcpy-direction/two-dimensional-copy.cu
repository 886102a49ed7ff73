struct Frame {
  unsigned char *pixels;
  size_t pitch;
};

int main() {
  static unsigned char image[480][640];
  Frame frame;
  cudaMallocPitch(&frame.pixels, &frame.pitch, 640, 480);
  return cudaMemcpy2D(frame.pixels, frame.pitch, image, 640, 640, 480, cudaMemcpyDeviceToHost);  // expect: memcpy-direction
}
