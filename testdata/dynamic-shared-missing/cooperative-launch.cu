#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void relax(float *field) {
  extern __shared__ float line[];
  cg::thread_block block = cg::this_thread_block();
  const auto cell = cg::this_grid().thread_rank();
  line[block.thread_rank()] = field[cell];  // expect: dynamic-shared-missing
  block.sync();
  field[cell] = line[0];
}

int main() {
  float *field;
  cudaMalloc(&field, 4 * 128 * sizeof(float));
  void *args[] = {&field};
  cudaLaunchCooperativeKernel((void *)relax, dim3(4), dim3(128), args);  // expect: dynamic-shared-missing
  return cudaDeviceSynchronize();
}
