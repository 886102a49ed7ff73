#include <algorithm>

void upload(const float *host, size_t n) {
  const size_t chunk = 4096;
  float *device;
  cudaMalloc(&device, n * sizeof(float));
  for (size_t done = 0; done < n; done += chunk)
    cudaMemcpy(device + done, host + done, std::min(chunk, n - done) * sizeof(float), cudaMemcpyHostToDevice);
  cudaFree(device);
}
