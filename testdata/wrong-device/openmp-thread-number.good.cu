#include <omp.h>

__global__ void step(float *data) { data[threadIdx.x] = 1; }

int main() {
  int count;
  cudaGetDeviceCount(&count);
  float *data[16];
  for (int d = 0; d < count; d++) {
    cudaSetDevice(d);
    cudaMalloc(&data[d], 128);
  }
#pragma omp parallel num_threads(count)
  {
    const int d = omp_get_thread_num();
    cudaSetDevice(d);
    step<<<1, 32>>>(data[d]);
  }
}
