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

void only_timed() {
  float *in = on_device<float>(1024), *out = on_device<float>(1024);
  for (int i = 0; i < 100; ++i) scale<<<4, 256>>>(in, out, 1024);
}

void only_moved(float *host) {
  cudaMemcpy(host, on_device<float>(1024), 1024 * sizeof(float), cudaMemcpyDeviceToHost);
}

float padded(const float *input) {
  float *in = on_device<float>(1024), *out = on_device<float>(1024), host[1024], total = 0;
  cudaMemcpy(in, input, 1000 * sizeof(float), cudaMemcpyHostToDevice);
  scale<<<4, 256>>>(in, out, 1024);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 1000; ++i) total += host[i];
  return total;
}

__global__ void blend(const float *in, float *out, float beta) {
  const float old = out[threadIdx.x];
  out[threadIdx.x] = beta == 0 ? in[threadIdx.x] : in[threadIdx.x] + beta * old;
}

void loaded_but_not_used(const float *in, float *result, float beta) {
  float *out = on_device<float>(32), *other = on_device<float>(32);
  blend<<<1, 32>>>(in, out, 0);
  blend<<<1, 32>>>(in, other, beta);
  cudaMemcpy(result, out, 128, cudaMemcpyDeviceToHost);
  cudaMemcpy(result + 32, other, 128, cudaMemcpyDeviceToHost);
}

void four_slices(float *host_result) {
  const int n = 4096, slice = n / 4, bytes = slice * sizeof(float);
  float *x = on_device<float>(n), *host = (float *)calloc(n, sizeof(float));
  for (int offset = 0; offset < n; offset += slice) {
    cudaMemcpy(&x[offset], &host[offset], bytes, cudaMemcpyHostToDevice);
    scale<<<4, 256>>>(x + offset, x + offset, slice);
    cudaMemcpy(&host[offset], &x[offset], bytes, cudaMemcpyDeviceToHost);
  }
  *host_result = host[n - 1];
}

float a_quarter_at_a_time(const float *in, int chunk) {
  const size_t bytes = chunk * sizeof(float);
  std::vector<float> host(4 * (size_t)chunk);
  float total = 0;
  for (int part = 0; part < 4; ++part) {
    cudaMemcpy(host.data() + part * chunk, in + part * chunk, bytes, cudaMemcpyDeviceToHost);
    for (int i = 0; i < chunk && total < 100; ++i) total += host[part * chunk + i];
  }
  return total;
}
