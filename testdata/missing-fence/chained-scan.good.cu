__global__ void scan(const int *in, volatile int *prefix, volatile int *ready) {
  if (threadIdx.x != 0) return;
  int before = 0;
  if (blockIdx.x > 0) {
    while (!ready[blockIdx.x - 1]) {}
    __threadfence();
    before = prefix[blockIdx.x - 1];
  }
  prefix[blockIdx.x] = before + in[blockIdx.x];
  __threadfence();
  ready[blockIdx.x] = 1;
}

void run(const int *in, int *prefix, int *ready) { scan<<<8, 32>>>(in, prefix, ready); }
