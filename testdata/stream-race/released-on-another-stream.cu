__global__ void clear(float *data) { data[threadIdx.x] = 0; }

int main() {
  cudaStream_t work, tidy;
  cudaStreamCreate(&work);
  cudaStreamCreate(&tidy);
  float *data;
  cudaMallocAsync(&data, 256, work);
  clear<<<1, 64, 0, work>>>(data);
  cudaFreeAsync(data, tidy); // expect: stream-race
}
