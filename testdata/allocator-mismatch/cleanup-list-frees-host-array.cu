#include <cstdlib>

int main() {
  float *host = (float *)calloc(100, sizeof(float)), *device;
  cudaMalloc(&device, 100 * sizeof(float));
  cudaMemcpy(device, host, 100 * sizeof(float), cudaMemcpyHostToDevice);
  float *all[] = {device, host};
  for (float *buffer : all) cudaFree(buffer);  // expect: allocator-mismatch
}
