#include <vector>

void upload(int rows, int cols) {
  std::vector<float2> host(size_t(rows) * cols);
  float *device;
  cudaMalloc(&device, (sizeof(float) * cols * rows) << 1);
  cudaMemcpy(device, host.data(), host.size() * sizeof host[0], cudaMemcpyHostToDevice);
  cudaFree(device);
}
