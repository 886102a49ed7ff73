__global__ void count_positive(const int *in, int *total) {
  if (in[threadIdx.x] > 0) {
    const unsigned active = __activemask();
    const int leader = __ffs(active) - 1;
    if (threadIdx.x % 32 == leader) atomicAdd(total, __popc(active));
    __syncwarp(active);
  }
}

void run(const int *in, int *total) { count_positive<<<1, 128>>>(in, total); }
