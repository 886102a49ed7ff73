#include <algorithm>

__global__ void clear(float *x, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) x[size_t(blockIdx.x) * n + i] = 0;
}

void run(float *x, int n) { clear<<<64, std::min((n + 31) / 32 * 32, 1024)>>>(x, n); }
