__global__ void bump(int *x) { x[threadIdx.x] += 1; }

int main() {
  int *x;
  cudaStream_t recording, running;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaMalloc(&x, 128);
  cudaStreamCreate(&recording);
  cudaStreamCreate(&running);
  cudaStreamBeginCapture(recording, cudaStreamCaptureModeGlobal);
  bump<<<1, 32, 0, recording>>>(x);
  cudaStreamEndCapture(recording, &graph);
  cudaGraphInstantiate(&executable, graph, 0);
  cudaMemsetAsync(x, 0, 128, running);
  cudaGraphLaunch(executable, running);
  return cudaStreamSynchronize(running);
}
