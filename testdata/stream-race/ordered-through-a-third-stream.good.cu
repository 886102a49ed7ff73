__global__ void bump(int *x) { x[threadIdx.x] += 1; }

static void order(cudaStream_t before, cudaStream_t after) {
  cudaEvent_t event;
  cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
  cudaEventRecord(event, before);
  cudaStreamWaitEvent(after, event, 0);
  cudaEventDestroy(event);
}

int main() {
  int *x;
  cudaStream_t streams[3];
  cudaMalloc(&x, 128);
  for (auto &stream : streams) cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaMemsetAsync(x, 0, 128, streams[0]);
  order(streams[0], streams[1]);
  order(streams[1], streams[2]);
  bump<<<1, 32, 0, streams[2]>>>(x);
  return cudaDeviceSynchronize();
}
