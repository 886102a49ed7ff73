__global__ void step(float *data) { data[threadIdx.x] = 1; }

static void open(cudaStream_t stream) { cudaStreamCreate(&stream); }

int main() {
  float *data;
  cudaMalloc(&data, 128);
  cudaStream_t stream;
  open(stream);
  step<<<1, 32, 0, stream>>>(data);  // expect: invalid-handle
}
