// The launch is reached only when two sizes are both 1.
#include <cassert>

__global__ void clear(float *x, long n) {
  x[blockIdx.x * 256 + threadIdx.x] = n; // expect: out-of-bounds
}

void run(float *x, long n, long planes, long batches) {
  assert(planes * batches == 1);
  clear<<<(n + 255) / 256, 256>>>(x, n);
}
