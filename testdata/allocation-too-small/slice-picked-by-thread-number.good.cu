#include <omp.h>

int process_count();

__global__ void flip(char *slice) { slice[threadIdx.x] ^= 1; }

int main() {
  const int bytes = (1 << 26) / process_count();
  char *host, *device;
  cudaMallocHost(&host, bytes);
  cudaMalloc(&device, bytes);
#pragma omp parallel num_threads(4)
  {
    const int start = omp_get_thread_num() * (bytes / 4);
    cudaMemcpy(device + start, host + start, bytes / 4, cudaMemcpyHostToDevice);
    flip<<<1, 32>>>(device + start);
  }
  return 0;
}
