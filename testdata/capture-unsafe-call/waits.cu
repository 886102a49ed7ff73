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

void for_the_stream(int *x) {
  Recording r(cudaStreamNonBlocking, cudaStreamCaptureModeRelaxed);
  for (int i = 0; i < 1000; ++i) step<<<1, 32, 0, r.stream>>>(x);
  cudaStreamSynchronize(r.stream);  // expect: capture-unsafe-call
  cudaGraphLaunch(r.finish(), r.stream);
  cudaStreamSynchronize(r.stream);
}

int main() {
  int *x;
  cudaMalloc(&x, 128);
  Recording r;
  step<<<1, 32, 0, r.stream>>>(x);
  cudaStreamCaptureStatus status;
  cudaStreamIsCapturing(r.stream, &status);
  if (status != cudaStreamCaptureStatusNone) cudaDeviceSynchronize();  // expect: capture-unsafe-call #2
  r.finish();
}

void for_an_event(int *x) {
  cudaEvent_t done;
  cudaEventCreate(&done);
  Recording r;
  step<<<1, 32, 0, r.stream>>>(x);
  cudaEventRecord(done, r.stream);
  cudaEventSynchronize(done);  // expect: capture-unsafe-call #3
  r.finish();
}

void for_work_outside(int *x) {
  cudaStream_t other;
  cudaEvent_t ready;
  cudaStreamCreate(&other);
  cudaEventCreate(&ready);
  step<<<1, 32, 0, other>>>(x);
  cudaEventRecord(ready, other);
  Recording r;
  cudaStreamWaitEvent(r.stream, ready, 0);  // expect: capture-unsafe-call #4
  step<<<1, 32, 0, r.stream>>>(x);
  cudaGraphLaunch(r.finish(), r.stream);
}

void for_another_stream(int *x, cudaStream_t other) {
  Recording r(cudaStreamNonBlocking);
  step<<<1, 32, 0, r.stream>>>(x);
  cudaStreamSynchronize(other);  // expect: capture-unsafe-call #5
  r.finish();
}

void in_a_callers_stream(int *x, cudaStream_t stream, cudaGraph_t *graph) {
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal);
  step<<<1, 32, 0, stream>>>(x);
  while (cudaStreamQuery(stream) == cudaErrorNotReady) {}  // expect: capture-unsafe-call #6
  cudaStreamEndCapture(stream, graph);
}
