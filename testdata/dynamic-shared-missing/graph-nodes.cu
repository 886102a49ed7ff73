// A graph node has the byte count that it was last given.
template <int K> __global__ void flip(int *out) {
  extern __shared__ int s[];
  s[threadIdx.x] = K;
  __syncthreads();
  out[threadIdx.x] = s[63 - threadIdx.x];
}
__global__ void plain(int *out) { out[threadIdx.x] = 0; }

static cudaKernelNodeParams settings(void *kernel, void **arguments, unsigned bytes) {
  cudaKernelNodeParams params{};
  params.func = kernel;
  params.gridDim = dim3(1);
  params.blockDim = dim3(64);
  params.sharedMemBytes = bytes;
  params.kernelParams = arguments;
  return params;
}

void launched_elsewhere(cudaGraph_t graph, int *out) {
  void *arguments[] = {&out};
  cudaKernelNodeParams params = settings((void *)flip<1>, arguments, 0);
  cudaGraphNode_t node;
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &params);  // expect: dynamic-shared-missing
}

void changed_before_launch(int *out) {
  void *arguments[] = {&out};
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t exec;
  cudaGraphCreate(&graph, 0);
  cudaKernelNodeParams params = settings((void *)flip<2>, arguments, 256);
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &params);
  cudaGraphInstantiate(&exec, graph, 0);
  params.sharedMemBytes = 0;
  cudaGraphExecKernelNodeSetParams(exec, node, &params);  // expect: dynamic-shared-missing #2
  params.sharedMemBytes = 256;
  cudaGraphLaunch(exec, 0);
}

void node_of_any_kind(cudaGraph_t graph, int *out) {
  void *arguments[] = {&out};
  cudaGraphNodeParams params = {cudaGraphNodeTypeKernel};
  params.kernel.func = (void *)flip<1>;
  params.kernel.gridDim = 1;
  params.kernel.blockDim = 64;
  params.kernel.kernelParams = arguments;
  cudaGraphNode_t node;
  cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &params);  // expect: dynamic-shared-missing #3
}
