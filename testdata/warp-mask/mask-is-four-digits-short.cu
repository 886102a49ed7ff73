#define FULL_MASK 0xffff

__global__ void count_positive(const int *in, int *out) {
  const unsigned votes = __ballot_sync(FULL_MASK, in[threadIdx.x] > 0);  // expect: warp-mask
  if (threadIdx.x == 0) *out = __popc(votes);
}

void run(const int *in, int *out) { count_positive<<<1, 32>>>(in, out); }
