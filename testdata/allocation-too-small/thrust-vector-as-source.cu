#include <thrust/device_vector.h>
#include <vector>

std::vector<double> download(int n) {
  thrust::device_vector<float> device(n);  // expect: allocation-too-small
  std::vector<double> host(n);
  cudaMemcpy(host.data(), device.data().get(), n * sizeof(double), cudaMemcpyDeviceToHost);  // expect: allocation-too-small
  return host;
}
