// The two kernels run side by side on purpose, and the second waits for the first one's flag.
__global__ void produce(int *data, int *flag) {
  data[threadIdx.x] = threadIdx.x;
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) atomicExch(flag, 1);
}

__global__ void consume(const int *data, int *flag, int *out) {
  if (threadIdx.x == 0) {
    while (!atomicAdd(flag, 0)) {}
    __threadfence();
  }
  __syncthreads();
  out[threadIdx.x] = data[threadIdx.x];
}

void run(int *flag, int *out) {
  int *data;
  cudaMalloc(&data, 64 * sizeof(int));
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  produce<<<1, 64, 0, first>>>(data, flag);
  consume<<<1, 64, 0, second>>>(data, flag, out);
}
