#include <vector>

void run(int gpus) {
  std::vector<float *> buffers(gpus);
  std::vector<cudaStream_t> streams(gpus);
  for (int g = 0; g < gpus; ++g) {
    cudaSetDevice(g);
    cudaMalloc(&buffers[g], 256);
    cudaStreamCreate(&streams[g]);
    cudaMemsetAsync(buffers[g], 0, 256, streams[g]);
  }
  for (int g = 0; g < gpus; ++g) {
    cudaSetDevice(g);
    cudaStreamSynchronize(streams[g]);
    cudaStreamDestroy(streams[g]);
    cudaFree(buffers[g]);
  }
}
