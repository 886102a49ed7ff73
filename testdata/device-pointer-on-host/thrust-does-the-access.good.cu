#include <thrust/device_ptr.h>
#include <thrust/device_vector.h>
#include <thrust/fill.h>

__global__ void twice(float *x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] *= 2;
}

float run(int n) {
  float *raw;
  cudaMalloc(&raw, n * sizeof(float));
  thrust::device_ptr<float> wrapped(raw);
  thrust::fill(wrapped, wrapped + n, 1.0f);
  thrust::device_vector<float> copy(wrapped, wrapped + n);
  twice<<<(n + 255) / 256, 256>>>(thrust::raw_pointer_cast(copy.data()), n);
  const float sum = wrapped[0] + copy[0];
  cudaFree(raw);
  return sum;
}
