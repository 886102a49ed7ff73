// Each thread of the host has a per-thread stream of its own.
#include <functional>
#include <future>
#include <thread>
#include <vector>
__global__ void build(int **slot) { *slot = new int[64](); }
__global__ void use(int **slot, int *out) { out[threadIdx.x] = (*slot)[threadIdx.x]; }

static void consume(int **slot, int *out, cudaStream_t &stream) { use<<<1, 64, 0, stream>>>(slot, out); }

void stream_by_reference(int **slot, int *out) {
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  build<<<1, 1, 0, first>>>(slot);
  std::thread worker(consume, slot, out, std::ref(first));
  worker.join();
}
void in_a_task(int **slot, int *out) {
  cudaStream_t shared;
  cudaStreamCreate(&shared);
  cudaStream_t stream = shared;
  build<<<1, 1, 0, stream>>>(slot);
  std::async(std::launch::async, [=] { use<<<1, 64, 0, stream>>>(slot, out); }).wait();
}
void in_a_pool(int **slot, int *out) {
  cudaStream_t streams[2];
  for (cudaStream_t &stream : streams) cudaStreamCreate(&stream);
  build<<<1, 1, 0, streams[0]>>>(slot);
  std::vector<std::thread> pool;
  pool.emplace_back([&](int i) { use<<<1, 64, 0, streams[i]>>>(slot, out); }, 0);
  for (std::thread &worker : pool) worker.join();
}
