#include <array>

int main() {
  int *device;
  cudaMalloc(&device, 256 * sizeof(int));
  cudaMemset(device, 0, 256 * sizeof(int));
  std::array<int, 64> preview;  // expect: allocation-too-small
  cudaMemcpy(preview.data(), device, 256 * sizeof(int), cudaMemcpyDeviceToHost);  // expect: allocation-too-small
  return preview[0];
}
