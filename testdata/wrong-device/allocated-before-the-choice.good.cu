#include <cstdlib>

__global__ void step(float *data) { data[threadIdx.x] = 1; }

int main(int argc, char **argv) {
  const int device = argc > 1 ? atoi(argv[1]) : 0;
  float *data;
  cudaSetDevice(device);
  cudaMalloc(&data, 128);
  cudaSetDevice(device);
  step<<<1, 32>>>(data);
}
