__global__ void acquire(char **slots) { slots[threadIdx.x] = (char *)malloc(256); }  // expect: device-heap-cross-stream
__global__ void release(char **slots) { free(slots[threadIdx.x]); }  // expect: device-heap-cross-stream

void cycle(char **slots) {
  cudaStream_t worker, janitor;
  cudaStreamCreate(&worker);
  cudaStreamCreate(&janitor);
  acquire<<<1, 16, 0, worker>>>(slots);
  release<<<1, 16, 0, janitor>>>(slots);  // expect: device-heap-cross-stream
}
