#include <vector>
#include <memory>
#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e = (call); if (e != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorString(e)); exit(1); } } while (0)

__global__ void step(float *data) { data[threadIdx.x] = 1; }

class Worker {
 public:
  explicit Worker(int device) : device_(device) {
    CHECK(cudaSetDevice(device_));
    CHECK(cudaMalloc(&data_, 128));
  }
  ~Worker() { cudaFree(data_); }
  void run() {
    step<<<1, 32>>>(data_);  // expect: wrong-device
  }

 private:
  int device_;
  float *data_;
};

int main() {
  int count = 0;
  CHECK(cudaGetDeviceCount(&count));
  std::vector<std::unique_ptr<Worker>> workers;
  for (int d = 0; d < count; d++) workers.push_back(std::make_unique<Worker>(d));
  for (auto &worker : workers) worker->run();
}
