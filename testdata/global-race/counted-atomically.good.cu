__global__ void count_positive(const int *values, int *count) {
  if (values[blockIdx.x * blockDim.x + threadIdx.x] > 0) atomicAdd(count, 1);
}

void run(const int *values, int *count) { count_positive<<<4, 256>>>(values, count); }
