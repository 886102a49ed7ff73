#include <algorithm>

__global__ void clear_rows(float *x) { x[size_t(blockIdx.y) * 32 + threadIdx.x] = 0; }

void run(float *x) {
  const int rows = 200000;
  for (int first = 0; first < rows; first += 65535)
    clear_rows<<<dim3(1, std::min(rows - first, 65535)), 32>>>(x + size_t(first) * 32);
}
