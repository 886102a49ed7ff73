#include <thrust/device_vector.h>

int main() {
  { thrust::device_vector<float> data(32); }
  cudaDeviceReset();
}
