__device__ int lock;

__global__ void add_partials(const float *partials, volatile float *total) {
  if (threadIdx.x != 0) return;
  while (atomicCAS(&lock, 0, 1) != 0) {}
  __threadfence();
  *total = *total + partials[blockIdx.x];
  __threadfence();
  atomicExch(&lock, 0);
}

void run(const float *partials, float *total) { add_partials<<<16, 32>>>(partials, total); }
