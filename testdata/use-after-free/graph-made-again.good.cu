// An executable outlives its graph, and a launch that is queued outlives its executable.
__global__ void step(float *values) { values[threadIdx.x] += 1; }

int main() {
  float *values;
  cudaMallocManaged(&values, 32 * sizeof(float));
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaGraph_t graph;
  cudaGraphExec_t executable = nullptr;
  for (int version = 0; version < 3; version++) {
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    step<<<1, 32, 0, stream>>>(values);
    cudaStreamEndCapture(stream, &graph);
    if (executable) cudaGraphExecDestroy(executable);
    cudaGraphInstantiate(&executable, graph);
    cudaGraphDestroy(graph);
    cudaGraphLaunch(executable, stream);
  }
  cudaGraphExecDestroy(executable);
  cudaStreamSynchronize(stream);
}
