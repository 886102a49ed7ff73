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

void lacks_an_edge(int *x) {
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  cudaGraphNode_t first = add(graph, produce, x, nullptr, 0);
  add(graph, twice, x, &first, 0);  // expect: stream-race
  launch(graph);
}

void edge_comes_later(int *x) {
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  cudaGraphNode_t second = add(graph, twice, x, nullptr, 0), first;
  cudaMemsetParams zeros = {};
  zeros.dst = x;
  zeros.elementSize = sizeof(int);
  zeros.width = 32;
  zeros.height = 1;
  cudaGraphAddMemsetNode(&first, graph, nullptr, 0, &zeros);  // expect: stream-race #2
  launch(graph);
}

void diamond(int *x, int *y) {
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  cudaGraphNode_t sides[] = {add(graph, produce, x, nullptr, 0), add(graph, produce, y, nullptr, 0)}, join, copy;
  cudaGraphAddEmptyNode(&join, graph, sides, 1);
  cudaGraphAddMemcpyNode1D(&copy, graph, &join, 1, x, y, 128, cudaMemcpyDeviceToDevice);  // expect: stream-race #3
  launch(graph);
}

void captured_fork(int *x) {
  cudaStream_t first, side;
  cudaEvent_t fork, join;
  cudaGraph_t graph;
  cudaStreamCreate(&first);
  cudaStreamCreate(&side);
  cudaEventCreate(&fork);
  cudaEventCreate(&join);
  cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
  cudaEventRecord(fork, first);
  produce<<<1, 32, 0, first>>>(x);
  cudaStreamWaitEvent(side, fork);
  twice<<<1, 32, 0, side>>>(x);  // expect: stream-race #4
  cudaEventRecord(join, side);
  cudaStreamWaitEvent(first, join);
  cudaStreamEndCapture(first, &graph);
  launch(graph, first);
}

void launched_beside_other_work(int *x) {
  cudaStream_t recording, running;
  cudaGraph_t graph;
  cudaStreamCreate(&recording);
  cudaStreamCreate(&running);
  cudaStreamBeginCapture(recording, cudaStreamCaptureModeGlobal);
  produce<<<1, 32, 0, recording>>>(x);
  cudaStreamEndCapture(recording, &graph);
  launch(graph, running);
  twice<<<1, 32, 0, recording>>>(x);  // expect: stream-race #5
}
