#include <vector>

void upload(int n) {
  std::vector<int> host(n);
  int *device;
  cudaMalloc(&device, n * sizeof(int));
  cudaMemcpy(host.data(), device, n * sizeof(int), cudaMemcpyHostToDevice);  // expect: memcpy-direction
  cudaFree(device);
}
