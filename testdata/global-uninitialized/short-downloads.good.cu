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

void into_an_array(const float *in) {
  float host[100], *out = on_device<float>(100);
  scale<<<1, 128>>>(in, out, 100);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 100; ++i) printf("%f\n", host[i]);
}

int into_a_vector(const float *in, int n) {
  std::vector<float> host(n);
  float *out = on_device<float>(n);
  scale<<<(n + 255) / 256, 256>>>(in, out, n);
  cudaMemcpy(host.data(), out, n * sizeof(float), cudaMemcpyDeviceToHost);
  for (float value : host)
    if (value != 2) return 1;
  return 0;
}

float over_the_input() {
  float *host = new float[1000], *x = on_device<float>(1000);
  for (int i = 0; i < 1000; ++i) host[i] = i;
  cudaMemcpy(x, host, 1000 * sizeof(float), cudaMemcpyHostToDevice);
  scale<<<4, 256>>>(x, x, 1000);
  cudaMemcpy(host, x, 1000 * sizeof(float), cudaMemcpyDeviceToHost);
  return host[999];
}

bool compared_whole(const float *in) {
  const size_t n = 512;
  std::vector<float> host(n);
  float *out = on_device<float>(n);
  scale<<<2, 256>>>(in, out, n);
  cudaMemcpy(host.data(), out, n * sizeof(float), cudaMemcpyDeviceToHost);
  return host == std::vector<float>(n, 2);
}

float of_a_graph_that_never_ran(const float *in) {
  float host[32], *out = on_device<float>(32);
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  scale<<<1, 32, 0, stream>>>(in, out, 32);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&executable, graph, 0);
  cudaGraphLaunch(executable, stream);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  return host[0];
}
