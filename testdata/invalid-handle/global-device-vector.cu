#include <thrust/device_vector.h>

static thrust::device_vector<float> scratch;  // expect: invalid-handle

int main() {
  scratch.resize(32);
}
