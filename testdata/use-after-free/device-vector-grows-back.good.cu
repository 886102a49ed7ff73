#include <thrust/device_vector.h>

__global__ void clear(float *data) { data[threadIdx.x] = 0; }

int main() {
  thrust::device_vector<float> values(4096);
  float *data = thrust::raw_pointer_cast(values.data());
  values.resize(64);
  values.resize(4096);
  clear<<<1, 64>>>(data);
}
