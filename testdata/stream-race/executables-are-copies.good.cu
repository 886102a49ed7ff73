__global__ void produce(int *x) { x[threadIdx.x] = threadIdx.x; }
__global__ void twice(int *x) { x[threadIdx.x] *= 2; }

static cudaGraphNode_t add(cudaGraph_t graph, void (*kernel)(int *), int *x, cudaGraphNode_t *after, size_t count) {
  void *arguments[] = {&x};
  cudaKernelNodeParams params = {(void *)kernel, dim3(1), dim3(32), 0, arguments, nullptr};
  cudaGraphNode_t node;
  cudaGraphAddKernelNode(&node, graph, after, count, &params);
  return node;
}

static cudaGraphExec_t launch(cudaGraph_t graph, cudaStream_t stream = 0) {
  cudaGraphExec_t executable;
  cudaGraphInstantiate(&executable, graph, 0);
  cudaGraphLaunch(executable, stream);
  return executable;
}

void one_for_each_buffer(int *x, int *y) {
  cudaStream_t streams[2];
  cudaGraph_t graph;
  cudaGraphExec_t executables[2];
  cudaGraphCreate(&graph, 0);
  const cudaGraphNode_t node = add(graph, twice, x, nullptr, 0);
  for (int i = 0; i < 2; ++i) {
    cudaStreamCreate(&streams[i]);
    cudaGraphInstantiate(&executables[i], graph, 0);
  }
  void *arguments[] = {&y};
  cudaKernelNodeParams params = {(void *)twice, dim3(1), dim3(32), 0, arguments, nullptr};
  cudaGraphExecKernelNodeSetParams(executables[1], node, &params);
  for (int i = 0; i < 2; ++i) cudaGraphLaunch(executables[i], streams[i]);
}

void launches_of_one_wait_for_each_other(int *x) {
  cudaStream_t first, second;
  cudaGraph_t graph;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaGraphCreate(&graph, 0);
  add(graph, twice, x, nullptr, 0);
  cudaGraphLaunch(launch(graph, first), second);
}

void child_and_chain(int *x) {
  cudaGraph_t graph, child;
  cudaGraphCreate(&graph, 0);
  cudaGraphCreate(&child, 0);
  add(child, twice, x, nullptr, 0);
  cudaGraphNode_t last = add(graph, produce, x, nullptr, 0);
  cudaGraphAddChildGraphNode(&last, graph, &last, 1, child);
  for (int i = 0; i < 500; ++i) last = add(graph, twice, x, &last, 1);
  launch(graph);
}
