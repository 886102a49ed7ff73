#include <thread>

__global__ void step(float *data) { data[threadIdx.x] = 1; }

int main() {
  float *data;
  std::thread setup([&] {
    cudaSetDevice(1);
    cudaMalloc(&data, 128);
  });
  setup.join();
  step<<<1, 32>>>(data);  // expect: wrong-device
}
