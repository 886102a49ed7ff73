struct Buffers {
  int *out, *counts;
};
__device__ void count(int *at) { atomicAdd(at, 1); }
__global__ void k(Buffers b) {
  b.out[threadIdx.x] = 1;
  if (b.counts) count(b.counts + threadIdx.x % 4);
}
void run(int *out) { k<<<1, 64>>>(Buffers{out, nullptr}); }
