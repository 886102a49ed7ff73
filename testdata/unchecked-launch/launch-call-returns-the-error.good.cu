__global__ void clear(int *x) { x[threadIdx.x] = 0; }

bool run(int *x) {
  void *args[] = {&x};
  return cudaLaunchKernel((void *)clear, 1, 32, args, 0, nullptr) == cudaSuccess;
}
