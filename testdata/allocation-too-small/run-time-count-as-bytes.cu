#include <cstdlib>
#include <vector>

int main(int, char **argv) {
  const int n = atoi(argv[1]);
  std::vector<float> host(n, 1.0f);
  float *device;
  cudaMalloc((void **)&device, host.size());  // expect: allocation-too-small
  cudaMemcpy(device, host.data(), host.size() * sizeof(float), cudaMemcpyHostToDevice);  // expect: allocation-too-small
  return cudaFree(device);
}
