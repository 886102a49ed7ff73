// Memory that a graph allocates comes back at each launch.
__global__ void clear(int *data) { data[threadIdx.x] = 0; }

int *add_allocation(cudaGraph_t graph, size_t bytes);

void run_twice(cudaStream_t stream) {
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaGraphNode_t node;
  cudaGraphCreate(&graph, 0);
  int *data = add_allocation(graph, 32 * sizeof(int));
  void *arguments[] = {&data};
  cudaKernelNodeParams params = {(void *)clear, dim3(1), dim3(32), 0, arguments, nullptr};
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &params);
  cudaGraphInstantiate(&exec, graph, 0);
  for (int round = 0; round < 2; ++round) {
    cudaGraphLaunch(exec, stream);
    cudaStreamSynchronize(stream);
    cudaFree(data);
  }
}
