__global__ void add(const float *in, float *total, int *lock) {
  if (threadIdx.x != 0) return;
  int *word = lock;
  while (atomicCAS(word, 0, 1)) {}
  __threadfence();
  *total += in[blockIdx.x];
  __threadfence();
  atomicExch(word, 0);
}

void run(const float *in, float *total, int *lock) { add<<<16, 64>>>(in, total, lock); }
