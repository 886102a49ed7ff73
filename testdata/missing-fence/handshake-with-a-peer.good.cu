// Two GPUs run this, each with the other's buffers.
__global__ void swap(int *mine, const int *theirs, int *out, volatile int *sent, volatile int *received) {
  mine[threadIdx.x] = out[threadIdx.x];
  __threadfence_system();
  __syncthreads();
  if (threadIdx.x == 0) {
    *sent = 1;
    while (!*received) {}
  }
  __syncthreads();
  __threadfence_system();
  out[threadIdx.x] = theirs[threadIdx.x]; 
}

void run(int *mine, int *theirs, int *out, int *sent, int *received) { swap<<<1, 64>>>(mine, theirs, out, sent, received); }
