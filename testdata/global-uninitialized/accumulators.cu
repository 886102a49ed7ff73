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

__global__ void sum(const float *x, int n, float *total) {
  __shared__ float part[256];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  part[threadIdx.x] = i < n ? x[i] : 0;
  for (int half = 128; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) part[threadIdx.x] += part[threadIdx.x + half];
  }
  if (threadIdx.x == 0) atomicAdd(total, part[0]);  // expect: global-uninitialized
}

float total_of(const float *x, int n) {
  float *total = on_device<float>(1), result = 0;
  sum<<<(n + 255) / 256, 256>>>(x, n, total);
  cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost);
  return result;
}

__global__ void histogram(const unsigned char *x, int n, int *bins) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) atomicAdd(&bins[x[i]], 1);  // expect: global-uninitialized #2
}

void histogram_of(const unsigned char *x, int n, int *result) {
  int *bins = on_device<int>(256);
  for (int round = 0; round < 100; ++round) histogram<<<8, 128>>>(x, n, bins);
  cudaMemcpy(result, bins, 256 * sizeof(int), cudaMemcpyDeviceToHost);
}

void histogram_after_short_memset(const unsigned char *x, int n, int *result) {
  int *bins = on_device<int>(256);
  cudaMemset(bins, 0, 256);  // expect: global-uninitialized #3
  histogram<<<8, 128>>>(x, n, bins);
  cudaMemcpy(result, bins, 256 * sizeof(int), cudaMemcpyDeviceToHost);
}

__global__ void count_positive(const float *x, int n, int *count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && x[i] > 0) atomicAdd(count, 1);  // expect: global-uninitialized #4
}

int positives_of(const float *x, int n) {
  int *count;
  cudaMallocManaged(&count, sizeof *count);
  count_positive<<<(n + 255) / 256, 256>>>(x, n, count);
  cudaDeviceSynchronize();
  return *count;
}

__global__ void multiply(const float *a, const float *b, float *c, int n) {
  const int row = blockIdx.y * 16 + threadIdx.y, column = blockIdx.x * 16 + threadIdx.x;
  if (row >= n || column >= n) return;
  for (int k = 0; k < n; ++k) c[row * n + column] += a[row * n + k] * b[k * n + column];  // expect: global-uninitialized #5
}

void product_of(const float *a, const float *b, float *result) {
  float *c = on_device<float>(64 * 64), *scaled = on_device<float>(64 * 64);
  multiply<<<dim3(4, 4), dim3(16, 16)>>>(a, b, c, 64);
  scale<<<16, 256>>>(c, scaled, 64 * 64);
  cudaMemcpy(result, scaled, 64 * 64 * sizeof(float), cudaMemcpyDeviceToHost);
}
