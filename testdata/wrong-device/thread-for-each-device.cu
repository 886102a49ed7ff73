#include <thread>
#include <vector>

__global__ void step(float *data) { data[threadIdx.x] = 1; }

int main() {
  int count;
  cudaGetDeviceCount(&count);
  std::vector<float *> data(count);
  std::vector<std::thread> threads;
  for (int d = 0; d < count; d++) {
    cudaSetDevice(d);
    cudaMalloc(&data[d], 128);
    threads.emplace_back([&data, d] {
      step<<<1, 32>>>(data[d]);  // expect: wrong-device
    });
  }
  for (auto &thread : threads) thread.join();
}
