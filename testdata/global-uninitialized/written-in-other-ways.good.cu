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

void fill_elsewhere(float *x);

static void use(const float *in, float *result) {
  float *out = on_device<float>(1024);
  scale<<<4, 256>>>(in, out, 1024);
  cudaMemcpy(result, out, 1024 * sizeof(float), cudaMemcpyDeviceToHost);
  printf("%f %f\n", result[500], result[1023]);
}

void out_of_sight(float *result) {
  float *in = on_device<float>(1024);
  fill_elsewhere(in);
  use(in, result);
}

void in_many_pieces(const float *host) {
  float *in = on_device<float>(1024), result[1024];
  for (int i = 0; i < 1024; ++i) cudaMemcpy(in + i, host + i, sizeof(float), cudaMemcpyHostToDevice);
  use(in, result);
}

__global__ void clear_through(float **table) { table[0][blockIdx.x * 256 + threadIdx.x] = 0; }

void through_a_table(float *result) {
  float *in = on_device<float>(1024), **table = on_device<float *>(1);
  cudaMemcpy(table, &in, sizeof in, cudaMemcpyHostToDevice);
  clear_through<<<4, 256>>>(table);
  use(in, result);
}

__global__ void clear_and_count(int *count) {
  if (threadIdx.x == 0) *count = 0;
  __syncthreads();
  atomicAdd(count, 1);
}

void by_the_same_kernel(int *result) {
  int *count = on_device<int>(1);
  clear_and_count<<<1, 64>>>(count);
  cudaMemcpy(result, count, sizeof(int), cudaMemcpyDeviceToHost);
}

void between_capture_and_launch(float *result) {
  float *in = on_device<float>(1024), *out = on_device<float>(1024);
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  scale<<<4, 256, 0, stream>>>(in, out, 1024);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&executable, graph, 0);
  cudaMemsetAsync(in, 0, 1024 * sizeof(float), stream);
  cudaGraphLaunch(executable, stream);
  cudaMemcpy(result, out, 1024 * sizeof(float), cudaMemcpyDeviceToHost);
}

static void scale_if_any(const int *count, const float *in, float *out) {
  int any;
  cudaMemcpy(&any, count, sizeof any, cudaMemcpyDeviceToHost);
  if (any == 0) return;
  scale<<<1, 32>>>(in, out, 32);
}

float unless_there_is_no_input(const int *count, const float *in) {
  float *out = on_device<float>(32), host[32];
  scale_if_any(count, in, out);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  return host[0];
}

class ByAnotherMethod {
  float *in;

 public:
  ByAnotherMethod() { cudaMalloc(&in, 1024 * sizeof(float)); }
  void load(const float *host);
  void run(float *result);
};
void ByAnotherMethod::load(const float *host) { cudaMemcpy(in, host, 1024 * sizeof(float), cudaMemcpyHostToDevice); }
void ByAnotherMethod::run(float *result) { use(in, result); }
