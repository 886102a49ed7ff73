#include <pthread.h>

__global__ void step(float *data) { data[threadIdx.x] = 1; }

static void *work(void *data) {
  cudaSetDevice(1);
  step<<<1, 32>>>(static_cast<float *>(data));
  return nullptr;
}

int main() {
  float *data;
  cudaSetDevice(1);
  cudaMalloc(&data, 128);
  pthread_t thread;
  pthread_create(&thread, nullptr, work, data);
  pthread_join(thread, nullptr);
}
