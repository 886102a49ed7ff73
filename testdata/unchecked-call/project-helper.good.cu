#include <stdexcept>

void report_elsewhere(cudaError_t status);

static void require(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

void reset(int *counts) {
  require(cudaMemset(counts, 0, 64));
  report_elsewhere(cudaDeviceSynchronize());
}
