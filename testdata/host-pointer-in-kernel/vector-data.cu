#include <vector>

__global__ void square(double *x, size_t n) {
  const size_t i = blockIdx.x * size_t(blockDim.x) + threadIdx.x;
  if (i < n) x[i] *= x[i];  // expect: host-pointer-in-kernel
}

void square_all(size_t n) {
  std::vector<double> values(n, 2.0);
  square<<<(n + 127) / 128, 128>>>(values.data(), values.size());  // expect: host-pointer-in-kernel
  cudaDeviceSynchronize();
}
