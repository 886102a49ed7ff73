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

int reads_a_graphs_result(int *x) {
  int *host;
  cudaGraph_t graph;
  cudaMallocHost(&host, 128);
  cudaGraphCreate(&graph, 0);
  cudaGraphNode_t first = add(graph, produce, x, nullptr, 0), copy;
  cudaGraphAddMemcpyNode1D(&copy, graph, &first, 1, host, x, 128, cudaMemcpyDeviceToHost);
  cudaGraphExecDestroy(launch(graph));
  cudaStreamSynchronize(0);
  return host[0];
}

void releases_pool_memory(cudaStream_t stream) {
  int *x;
  cudaMallocAsync(&x, 128, stream);
  produce<<<1, 32, 0, stream>>>(x);
  cudaStreamSynchronize(stream);
  cudaFree(x);
}

int drops_the_answer(cudaStream_t stream) {
  int *x;
  cudaMallocManaged(&x, 128);
  produce<<<1, 32, 0, stream>>>(x);
  while (cudaStreamQuery(stream) == cudaErrorNotReady) {}
  return x[0];
}
