#include <thrust/device_vector.h>

__global__ void step(float *data) { data[threadIdx.x] = 1; }

int main() {
  int count = 0;
  cudaGetDeviceCount(&count);
  cudaSetDevice(count - 1);
  thrust::device_vector<float> data(32);
  cudaSetDevice(count - 1);
  step<<<1, 32>>>(thrust::raw_pointer_cast(data.data()));
}
