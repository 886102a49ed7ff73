__global__ void split(unsigned *data, int count, int depth) {
  extern __shared__ unsigned pivot[];
  if (threadIdx.x != 0) return;
  pivot[0] = data[count / 2];  // expect: dynamic-shared-missing
  if (depth >= 8 || pivot[0] == data[0]) return;
  cudaStream_t side;
  cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking);
  split<<<1, 32, 0, side>>>(data, count / 2, depth + 1);  // expect: dynamic-shared-missing
  cudaStreamDestroy(side);
}

void sort(unsigned *data, int count) { split<<<1, 32, sizeof(unsigned)>>>(data, count, 0); }
