// flags: -arch=sm_90
// A phase orders what comes before an arrival with what comes after the wait.

__device__ unsigned in_shared(const void *at) { return (unsigned)__cvta_generic_to_shared(at); }
__device__ void init(unsigned long long *gate, int count) {
  asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(in_shared(gate)), "r"(count));
}
__device__ void arrive(unsigned long long *gate) {
  asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(in_shared(gate)));
}
__device__ void wait(unsigned long long *gate, int parity) {
  asm volatile("{ .reg .pred p;\nagain: mbarrier.try_wait.parity.shared::cta.b64 p, [%0], %1;\n@!p bra again; }"
               ::"r"(in_shared(gate)), "r"(parity));
}

__global__ void late_store(int *out) {
  __shared__ int first[64];
  __shared__ unsigned long long gate;
  if (threadIdx.x == 0) init(&gate, 64);
  __syncthreads();
  arrive(&gate);
  first[threadIdx.x] = threadIdx.x;
  wait(&gate, 0);
  out[threadIdx.x] = first[63 - threadIdx.x]; // expect: shared-race
}

void run(int *out) { late_store<<<1, 64>>>(out); }
