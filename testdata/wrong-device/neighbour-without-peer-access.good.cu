#include <vector>

__global__ void step(float *data) { data[threadIdx.x] = 1; }

int main() {
  int count;
  cudaGetDeviceCount(&count);
  std::vector<float *> data(count);
  for (int d = 0; d < count; d++) {
    cudaSetDevice(d);
    cudaMallocManaged(&data[d], 128);
  }
  for (int d = 0; d < count; d++) {
    cudaSetDevice(d);
    step<<<1, 32>>>(data[(d + 1) % count]);
    cudaDeviceSynchronize();
  }
}
