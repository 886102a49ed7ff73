#include <cstdlib>

float *zeros(int n, bool on_gpu) {
  float *values;
  if (on_gpu) cudaMalloc(&values, n * sizeof(float));
  else values = (float *)malloc(n * sizeof(float));

  if (on_gpu) cudaMemset(values, 0, n * sizeof(float));
  else
    for (int i = 0; i < n; ++i) values[i] = 0;
  return values;
}
