#include <vector>

std::vector<int> download(const int *device) {
  std::vector<int> host(4);
  host.resize(100);
  host.push_back(0);
  host.insert(host.end(), 27, 0);
  cudaMemcpy(host.data(), device, 128 * sizeof(int), cudaMemcpyDeviceToHost);
  return host;
}
