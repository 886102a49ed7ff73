#include <vector>

void round_trip(int width, int height) {
  std::vector<float> image(size_t(width) * height);
  const size_t row = width * sizeof(float);
  float *device;
  size_t pitch;
  cudaMallocPitch(&device, &pitch, row, height);
  cudaMemset(device, 0, pitch * height);
  cudaMemcpy2D(image.data(), row, device, pitch, row, height, cudaMemcpyDeviceToHost);
  cudaFree(device);
}
