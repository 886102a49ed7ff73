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

void released_before_the_launch() {
  int *x;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaMalloc(&x, 128);
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  produce<<<1, 32, 0, stream>>>(x);  // expect: use-after-free
  cudaStreamEndCapture(stream, &graph);
  cudaFree(x);
  launch(graph, stream);
}

void released_by_the_graph() {
  cudaGraph_t graph;
  cudaGraphNode_t last;
  cudaMemAllocNodeParams memory = {};
  memory.poolProps.allocType = cudaMemAllocationTypePinned;
  memory.poolProps.location.type = cudaMemLocationTypeDevice;
  memory.bytesize = 128;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddMemAllocNode(&last, graph, nullptr, 0, &memory);
  last = add(graph, produce, (int *)memory.dptr, &last, 1);
  cudaGraphAddMemFreeNode(&last, graph, &last, 1, memory.dptr);
  launch(graph);
  twice<<<1, 32>>>((int *)memory.dptr);  // expect: use-after-free #2
}
