#include <ATen/ceil_div.h>
#include <torch/extension.h>

__global__ void twice(const float *x, float *y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] = 2 * x[i]; // expect: out-of-bounds
}

void run(const float *x, float *y, int n) { twice<<<at::ceil_div(n, 256), 256>>>(x, y); }
