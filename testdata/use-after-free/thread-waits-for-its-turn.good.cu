// A thread that waits for another doesn't run when it is started.
#include <atomic>
#include <thread>

__global__ void clear(int *data) { data[threadIdx.x] = 0; }

int main() {
  int *data;
  cudaMalloc(&data, 32 * sizeof(int));
  std::atomic<bool> done{false};
  std::thread cleaner([&done, data] {
    while (!done) {}
    cudaFree(data);
  });
  clear<<<1, 32>>>(data);
  done = true;
  cleaner.join();
}
