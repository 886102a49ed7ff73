// A graph runs on the stream that it is launched on, not the one that it was captured from.
__global__ void build(int **slot) { *slot = new int[64](); }
__global__ void use(int **slot, int *out) { out[threadIdx.x] = (*slot)[threadIdx.x]; }

void producer_is_captured(int **slot, int *out) {
  cudaStream_t captured, other;
  cudaStreamCreate(&captured);
  cudaStreamCreate(&other);
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaStreamBeginCapture(captured, cudaStreamCaptureModeGlobal);
  build<<<1, 1, 0, captured>>>(slot);
  cudaStreamEndCapture(captured, &graph);
  cudaGraphInstantiate(&exec, graph, 0);
  cudaGraphLaunch(exec, other);
  use<<<1, 64, 0, captured>>>(slot, out);  // expect: device-heap-cross-stream
}

void consumer_is_a_node(int **slot, int *out) {
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  void *arguments[] = {&slot, &out};
  cudaKernelNodeParams params = {(void *)use, dim3(1), dim3(64), 0, arguments, nullptr};
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t exec;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &params);
  cudaGraphInstantiate(&exec, graph, 0);
  build<<<1, 1, 0, first>>>(slot);
  cudaGraphLaunch(exec, second);  // expect: device-heap-cross-stream #2
}
