struct WaitOnExit {
  cudaStream_t stream;
  ~WaitOnExit() { cudaStreamSynchronize(stream); }
};

__global__ void fill(int *x) { x[threadIdx.x] = 1; }

int run(cudaStream_t stream) {
  int *x;
  cudaMallocManaged(&x, 32 * sizeof(int));
  {
    WaitOnExit guard{stream};
    fill<<<1, 32, 0, stream>>>(x);
  }
  return x[31];
}
