int main() {
  char *image;
  cudaStream_t left, right;
  cudaMalloc(&image, 512 * 64);
  cudaStreamCreate(&left);
  cudaStreamCreate(&right);
  cudaMemset2DAsync(image, 512, 0, 256, 64, left);
  cudaMemset2DAsync(image + 256, 512, 0xff, 256, 64, right);
  return cudaDeviceSynchronize();
}
