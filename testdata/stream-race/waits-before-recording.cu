__global__ void produce(int *x) { x[threadIdx.x] = 1; }
__global__ void consume(const int *x, int *y) { y[threadIdx.x] = x[threadIdx.x]; }

struct Stream {
  cudaStream_t handle;
  Stream() { cudaStreamCreate(&handle); }
  ~Stream() { cudaStreamDestroy(handle); }
  operator cudaStream_t() const { return handle; }
};

int main() {
  int *x, *y;
  Stream producer, consumer;
  cudaEvent_t ready;
  cudaMalloc(&x, 128);
  cudaMalloc(&y, 128);
  cudaEventCreate(&ready);
  produce<<<1, 32, 0, producer>>>(x);  // expect: stream-race
  cudaStreamWaitEvent(consumer, ready);
  cudaEventRecord(ready, producer);
  consume<<<1, 32, 0, consumer>>>(x, y);  // expect: stream-race
  return cudaDeviceSynchronize();
}
