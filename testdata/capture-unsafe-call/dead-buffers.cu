#include <cstdlib>
#include <vector>

__global__ void step(int *x) { x[threadIdx.x] += 1; }

struct Recording {
  cudaStream_t stream;
  cudaGraph_t graph;
  explicit Recording(unsigned flags = cudaStreamDefault, cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal) {
    cudaStreamCreateWithFlags(&stream, flags);
    cudaStreamBeginCapture(stream, mode);
  }
  cudaGraphExec_t finish() {
    cudaGraphExec_t executable;
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&executable, graph, 0);
    return executable;
  }
};

static void upload_array(int *x, cudaStream_t stream) {
  int values[32] = {1};
  cudaMemcpyAsync(x, values, sizeof values, cudaMemcpyHostToDevice, stream);  // expect: capture-unsafe-call
}

void from_the_stack(int *x) {
  Recording r;
  upload_array(x, r.stream);
  cudaGraphLaunch(r.finish(), r.stream);
}

static void upload_vector(int *x, cudaStream_t stream) {
  std::vector<int> values(32, 1);
  cudaMemcpyAsync(x, values.data(), 128, cudaMemcpyHostToDevice, stream);  // expect: capture-unsafe-call #2
}

void from_a_vector(int *x) {
  Recording r;
  upload_vector(x, r.stream);
  cudaGraphLaunch(r.finish(), r.stream);
  cudaStreamSynchronize(r.stream);
}

void from_an_inner_block(int *x) {
  Recording r;
  if (x) {
    int value = 1;
    cudaMemcpyAsync(x, &value, sizeof value, cudaMemcpyHostToDevice, r.stream);  // expect: capture-unsafe-call #3
  }
  cudaGraphLaunch(r.finish(), r.stream);
  cudaStreamSynchronize(r.stream);
}

void from_released_memory(int *x) {
  int *values = (int *)calloc(32, sizeof(int));
  Recording r;
  cudaMemcpyAsync(x, values, 128, cudaMemcpyHostToDevice, r.stream);  // expect: capture-unsafe-call #4
  const cudaGraphExec_t executable = r.finish();
  free(values);
  cudaGraphLaunch(executable, r.stream);
  cudaStreamSynchronize(r.stream);
}
