// Whatever the data is, a copy of this length doesn't fit the symbol.
#include <cuda_runtime.h>

__device__ int changed;

void poll(const float *errors, int round, int *count) {
  if (errors[round] > 0.5f) cudaMemcpyFromSymbol(count, changed, sizeof(count)); // expect: allocation-too-small
}
