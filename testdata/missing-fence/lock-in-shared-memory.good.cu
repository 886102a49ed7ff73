__global__ void add(const float *in, float *total, int *lock) {
  __shared__ int word;
  __shared__ float sum;
  if (threadIdx.x == 0) word = sum = 0;
  __syncthreads();
  while (atomicCAS_block(&word, 0, 1)) {}
  __threadfence_block();
  sum += in[blockIdx.x * 64 + threadIdx.x];
  __threadfence_block();
  atomicExch_block(&word, 0);
  __syncthreads();
  if (threadIdx.x == 0) total[blockIdx.x] = sum;
}

void run(const float *in, float *total, int *lock) { add<<<16, 64>>>(in, total, lock); }
