#include <thrust/device_vector.h>

int main() {
  thrust::device_vector<float> data(32);  // expect: use-after-free
  cudaDeviceReset();
}
