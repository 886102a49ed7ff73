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

#define CHECK(call) do { if ((call) != cudaSuccess) exit(1); } while (0)

void count_for_bytes(const float *host, float *result, int n) {
  float *in = on_device<float>(n), *out = on_device<float>(n);
  CHECK(cudaMemcpy(in, host, n * sizeof(float), cudaMemcpyHostToDevice));
  scale<<<(n + 255) / 256, 256>>>(in, out, n);
  cudaMemcpy(result, out, n * sizeof(float), cudaMemcpyDeviceToHost);
}

void size_of_a_pointer(const float *host, float *result, int n) {
  float *in = on_device<float>(n), *out = on_device<float>(n);
  CHECK(cudaMemcpy(in, host, n * sizeof(*host), cudaMemcpyHostToDevice));
  scale<<<(n + 255) / 256, 256>>>(in, out, n);
  cudaMemcpy(result, out, n * sizeof(float), cudaMemcpyDeviceToHost);
}

__global__ void count_even(const int *x, int n, int *count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && x[i] % 2 == 0) atomicAdd(count, 1);
}

int only_tested(const std::vector<int> &host) {
  int *x = on_device<int>(host.size()), *count = on_device<int>(1), result;
  cudaMemset(count, 0, sizeof(int));
  cudaMemcpy(x, host.data(), host.size() * sizeof(int), cudaMemcpyHostToDevice);
  count_even<<<(host.size() + 255) / 256, 256>>>(x, host.size(), count);
  cudaMemcpy(&result, count, sizeof result, cudaMemcpyDeviceToHost);
  return result;
}

__global__ void negate(double *x) { x[blockIdx.x * blockDim.x + threadIdx.x] *= -1; }

int wrong_type() {
  std::vector<double> host(2048, 1);
  double *x = on_device<double>(2048);
  cudaMemcpy(x, host.data(), 2048 * sizeof(double), cudaMemcpyHostToDevice);
  negate<<<8, 256>>>(x);
  cudaMemcpy(host.data(), x, 2048 * sizeof(double), cudaMemcpyDeviceToHost);
  for (int i = 0; i < 2048; ++i)
    if (host[i] != -1) return 1;
  return 0;
}

__global__ void add(const int *a, const int *b, int *c) { c[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x]; }

void one_input_twice() {
  int host[4] = {1, 2, 3, 4}, *a = on_device<int>(4), *b = on_device<int>(4), *c = on_device<int>(4);
  cudaMemcpy(a, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemcpy(b, host, sizeof host, cudaMemcpyHostToDevice);
  add<<<1, 4>>>(a, b, c);
  cudaMemcpy(host, c, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d\n", host[0]);
}
