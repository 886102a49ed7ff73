// Predicates, source sizes, special registers and exits in PTX.

__device__ unsigned in_shared(const void *at) {
  unsigned address;
  asm("{ .reg .u64 wide; cvta.to.shared.u64 wide, %1; cvt.u32.u64 %0, wide; }" : "=r"(address) : "l"(at));
  return address;
}
__device__ void leave() { asm volatile("exit;"); }
__device__ float table[100], copied[128];

__global__ void predicated() {
  __shared__ float a[128];
  asm volatile("{ .reg .pred p; setp.ne.b32 p, %0, 0; @p cp.async.ca.shared.global [%1], [%2], 4; }"
               ::"r"((int)(threadIdx.x < 100)), "r"(in_shared(a + threadIdx.x)), "l"(table + threadIdx.x));
  asm volatile("cp.async.wait_all;");
}

__global__ void zero_filled() {
  __shared__ float b[128];
  asm volatile("cp.async.ca.shared.global [%0], [%1], 4, %2;"
               ::"r"(in_shared(b + threadIdx.x)), "l"(table + threadIdx.x), "r"(threadIdx.x < 100 ? 4 : 0));
  asm volatile("cp.async.wait_all;");
  copied[threadIdx.x] = b[threadIdx.x];
}

__global__ void exits_in_helper() {
  if (threadIdx.x >= 100) leave();
  __syncthreads();
  table[threadIdx.x] = 1;
}

__global__ void exits_by_predicate() {
  asm volatile("{ .reg .pred p; .reg .u32 t; mov.u32 t, %%tid.x; setp.ge.u32 p, t, 100; @p exit; }" ::);
  table[threadIdx.x] = 2;
}

__global__ void lanes_below() {
  unsigned below;
  asm("mov.u32 %0, %%lanemask_lt;" : "=r"(below));
  __shared__ int counts[4][32];
  counts[3][__popc(below)] = 1;
}

void run() {
  predicated<<<1, 128>>>();
  zero_filled<<<1, 128>>>();
  exits_in_helper<<<1, 128>>>();
  exits_by_predicate<<<1, 128>>>();
  lanes_below<<<1, 32>>>();
}
