#include <algorithm>
#include <cstring>

void zeroed(size_t bytes, cudaStream_t stream) {
  void *scratch;
  cudaMallocAsync(&scratch, bytes, stream);
  memset(scratch, 0, bytes);  // expect: device-pointer-on-host
  cudaFreeAsync(scratch, stream);
}

float *ones(int n) {
  float *values;
  cudaMalloc(&values, n * sizeof(float));
  std::fill(values, values + n, 1.0f);  // expect: device-pointer-on-host #2
  return values;
}
