__global__ void add(const float *in, float *total, int *lock) {
  if (threadIdx.x != 0) return;
  while (atomicCAS(lock, 0, 1)) {}
  __threadfence();
  total[0] += in[blockIdx.x];
  total[1] += 1;
  __threadfence();
  atomicExch(lock, 0);

}

void run(const float *in, float *total, int *lock) { add<<<16, 64>>>(in, total, lock); }
