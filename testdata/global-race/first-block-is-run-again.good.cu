// The search for the last line runs block 0 once more, which is no other block for it to race with.
__global__ void count(int *counts, int *extra, int wanted) {
  if (threadIdx.x == 0) counts[blockIdx.x] += 1;
  if (blockIdx.x < wanted) extra[blockIdx.x * 128 + threadIdx.x] = 1;
}

void run(int *counts, int *extra) { count<<<5, 128>>>(counts, extra, 0); }
