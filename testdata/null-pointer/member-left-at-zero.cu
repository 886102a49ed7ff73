struct Buffers {
  int *out, *counts;
};
__global__ void k(Buffers b) {
  b.out[threadIdx.x] = b.counts[threadIdx.x]; // expect: null-pointer
}
void run(int *out, int *counts) {
  Buffers b{};
  b.out = out;
  k<<<1, 64>>>(b);
}
