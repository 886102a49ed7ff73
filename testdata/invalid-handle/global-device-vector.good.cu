#include <thrust/device_vector.h>


int main() {
  thrust::device_vector<float> scratch;
  scratch.resize(32);
}
