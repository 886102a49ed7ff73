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

void forgets_the_stream(int *x) {
  Recording r;
  step<<<1, 32, 0, r.stream>>>(x);
  r.finish();
}

void clears(int *x) {
  Recording r;
  cudaMemsetAsync(x, 0, 128, r.stream);
  step<<<1, 32, 0, r.stream>>>(x);
  r.finish();
}

void beside_the_capture(int *x, int *y) {
  Recording r(cudaStreamNonBlocking);
  step<<<1, 32, 0, r.stream>>>(x);
  step<<<1, 32>>>(y);
  r.finish();
}

void allocates(int **scratch) {
  Recording r(cudaStreamNonBlocking, cudaStreamCaptureModeRelaxed);
  cudaMalloc(scratch, 128);
  r.finish();
}

void releases() {
  int *scratch;
  Recording r;
  cudaMallocAsync(&scratch, 128, r.stream);
  cudaMemsetAsync(scratch, 0, 128, r.stream);
  cudaFreeAsync(scratch, r.stream);
  const cudaGraphExec_t executable = r.finish();
  for (int i = 0; i < 3; ++i) cudaGraphLaunch(executable, r.stream);
}

void captures_the_default_stream(int *x, cudaGraph_t *graph) {
  cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal);
  step<<<1, 32, 0, cudaStreamPerThread>>>(x);
  cudaStreamEndCapture(cudaStreamPerThread, graph);
}

void forks(int *x, int *y) {
  cudaStream_t side;
  cudaEvent_t fork, join;
  cudaStreamCreate(&side);
  cudaEventCreate(&fork);
  cudaEventCreate(&join);
  Recording r;
  cudaEventRecord(fork, r.stream);
  cudaStreamWaitEvent(side, fork);
  step<<<1, 32, 0, r.stream>>>(x);
  step<<<1, 32, 0, side>>>(y);
  cudaEventRecord(join, side);
  cudaStreamWaitEvent(r.stream, join);
  r.finish();
}
