__global__ void mark(int *x, int rows) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i / blockDim.x < rows && threadIdx.y == 0) {
    x[i] = 1;
    __syncthreads();
  }
}

void run(int *x, int blocks, int rows) { mark<<<blocks, 128>>>(x, rows); }
