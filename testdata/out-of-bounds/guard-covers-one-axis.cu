struct Image {
  unsigned char *pixels;
  int width, height;
  __device__ unsigned char &at(int x, int y) const { return pixels[y * width + x]; }  // expect: out-of-bounds
};

__global__ void whiten(Image image) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < image.width) image.at(x, y) = 255;  // expect: out-of-bounds
}

int main() {
  Image image{nullptr, 1920, 1080};
  cudaMalloc(&image.pixels, image.width * image.height);
  whiten<<<dim3((image.width + 15) / 16, (image.height + 15) / 16), dim3(16, 16)>>>(image);  // expect: out-of-bounds
  return cudaDeviceSynchronize();
}
