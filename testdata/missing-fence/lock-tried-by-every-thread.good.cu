__global__ void add(const float *in, float *total, int *lock) {
  for (bool done = false; !done;) {
    if (atomicCAS(lock, 0, 1) == 0) {
      __threadfence();
      *total += in[blockIdx.x * 64 + threadIdx.x];
      __threadfence();
      atomicExch(lock, 0);
      done = true;
    }
  }
}

void run(const float *in, float *total, int *lock) { add<<<16, 64>>>(in, total, lock); }
