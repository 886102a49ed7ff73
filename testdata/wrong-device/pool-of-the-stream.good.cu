__global__ void step(float *data) { data[threadIdx.x] = 1; }

int main() {
  cudaStream_t stream;
  cudaSetDevice(1);
  cudaStreamCreate(&stream);
  cudaSetDevice(0);
  float *data;
  cudaMallocAsync(&data, 128, stream);
  cudaSetDevice(1);
  step<<<1, 32, 0, stream>>>(data);
}
