__global__ void drain(int *next, int jobs, float *out) {
  __shared__ int job;
  for (;;) {
    if (threadIdx.x == 0) job = atomicAdd(next, 1);
    __syncthreads();
    if (job >= jobs) break;
    out[job * 64 + threadIdx.x] = 1;
    __syncthreads();
  }
}

void run(int *next, int jobs, float *out) { drain<<<4, 64>>>(next, jobs, out); }
