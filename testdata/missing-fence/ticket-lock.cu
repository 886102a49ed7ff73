__global__ void add(const float *in, float *total, int *lock) {
  if (threadIdx.x != 0) return;
  for (int i = 0; i < 3; i++) {
    const int mine = atomicAdd(&lock[0], 1);
    while (atomicAdd(&lock[1], 0) != mine) {}
    __threadfence();
    *total += in[blockIdx.x * 3 + i];
    atomicAdd(&lock[1], 1);  // expect: missing-fence
  }
}

void run(const float *in, float *total, int *lock) { add<<<16, 64>>>(in, total, lock); }
