#include <cstring>
#include <omp.h>

void upload(float *device, float **rows, int count, int width) {
  float *staging;
  cudaMallocHost(&staging, 16 * width * sizeof(float));
#pragma omp parallel for num_threads(16)
  for (int row = 0; row < count; row++) {
    int thread = omp_get_thread_num();
    memcpy(staging + thread * width, rows[row], width * sizeof(float));
    cudaMemcpy(device + (size_t)row * width, staging + thread * width, width * sizeof(float), cudaMemcpyHostToDevice);
  }
  cudaFreeHost(staging);
}
