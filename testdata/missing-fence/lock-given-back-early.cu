__global__ void add(const float *in, float *total, int *lock) {
  if (threadIdx.x != 0) return;
  while (atomicCAS(lock, 0, 1)) {}
  __threadfence();
  *total += in[blockIdx.x];
  atomicExch(lock, 0);  // expect: missing-fence
}

void run(const float *in, float *total, int *lock) { add<<<16, 64>>>(in, total, lock); }
