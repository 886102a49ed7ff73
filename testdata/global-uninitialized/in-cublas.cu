#include <cublas_v2.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

__global__ void scale(const float *in, float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 2 * in[i];
}

template <class T> static T *on_device(size_t count) {
  T *pointer;
  cudaMalloc(&pointer, count * sizeof(T));
  return pointer;
}

void adds_to_a_new_matrix(const float *a, float *result) {
  cublasHandle_t handle;
  cublasCreate(&handle);
  const float alpha = 1, beta = 1;
  float *c = on_device<float>(64 * 64);
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 64, 64, 64, &alpha, a, 64, a, 64, &beta, c, 64);  // expect: global-uninitialized
  cudaMemcpy(result, c, 64 * 64 * sizeof(float), cudaMemcpyDeviceToHost);
}

float reads_a_short_copy(const float *host, int n) {
  cublasHandle_t handle;
  cublasCreate(&handle);
  float *x = on_device<float>(n), norm;
  cudaMemcpy(x, host, n, cudaMemcpyHostToDevice);  // expect: global-uninitialized #2
  cublasSnrm2(handle, n, x, 1, &norm);
  return norm;
}
