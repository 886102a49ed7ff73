#include <cassert>

struct Tensor {
  int kind;
  float *data;
};

__global__ void attend(const float *mask, float *out, int n) {
  __shared__ float tile[64];
  float sum = 0;
  for (int at = 0; at < n; at += 64) {
    if (mask) {
      tile[threadIdx.x] = mask[at + threadIdx.x]; // expect: shared-race
      __syncthreads();
      const int lane = threadIdx.x % 32;
      if (__all_sync(~0u, isinf(tile[lane]) && isinf(tile[32 + lane]))) continue;
      sum += tile[63 - threadIdx.x];
    }
    __syncthreads();
  }
  out[blockIdx.x * 64 + threadIdx.x] = sum;
}

void run(const Tensor *mask, float *out, int n) {
  assert(!mask || mask->kind == 1);
  attend<<<2, 64>>>(mask ? mask->data : nullptr, out, n);
}
