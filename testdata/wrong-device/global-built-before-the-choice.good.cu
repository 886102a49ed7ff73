__global__ void step(float *data) { data[threadIdx.x] = 1; }

struct Queue {
  cudaStream_t stream;
  Queue() { cudaStreamCreate(&stream); }
};

int main() {
  cudaSetDevice(1);
  static Queue queue;
  float *data;
  cudaMalloc(&data, 128);
  step<<<1, 32, 0, queue.stream>>>(data);
}
