#include <thrust/device_vector.h>

float first(int n) {
  thrust::device_vector<float> values(n, 1.0f);
  const float *raw = thrust::raw_pointer_cast(values.data());
  return *raw;  // expect: device-pointer-on-host
}
