// A wait covers only committed groups, and only its own thread's.

__device__ unsigned in_shared(const void *at) { return (unsigned)__cvta_generic_to_shared(at); }
__device__ void copy16(void *to, const void *from) {
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(in_shared(to)), "l"(from));
}
__device__ void commit() { asm volatile("cp.async.commit_group;"); }
template <int N> __device__ void wait() { asm volatile("cp.async.wait_group %0;" ::"n"(N)); }

__global__ void uncommitted(const float4 *in, float4 *out) {
  __shared__ float4 tile[64];
  copy16(&tile[threadIdx.x], &in[threadIdx.x]);
  wait<0>();
  out[threadIdx.x] = tile[threadIdx.x]; // expect: async-copy-unwaited
}

__global__ void barrier_first(const float4 *in, float4 *out) {
  __shared__ float4 tile[64];
  copy16(&tile[threadIdx.x], &in[threadIdx.x]);
  commit();
  __syncthreads();
  wait<0>();
  out[threadIdx.x] = tile[63 - threadIdx.x]; // expect: async-copy-unwaited #2
}

__global__ void one_waits(const float4 *in, float4 *out) {
  __shared__ float4 tile[64];
  copy16(&tile[threadIdx.x], &in[threadIdx.x]);
  commit();
  if (threadIdx.x == 0) wait<0>();
  __syncthreads();
  out[threadIdx.x] = tile[63 - threadIdx.x]; // expect: async-copy-unwaited #3
}

__global__ void second_group(const float4 *in, float4 *out) {
  __shared__ float4 a[64], b[64];
  copy16(&a[threadIdx.x], &in[threadIdx.x]);
  commit();
  copy16(&b[threadIdx.x], &in[64 + threadIdx.x]);
  commit();
  wait<1>();
  out[threadIdx.x] = a[threadIdx.x];
  out[64 + threadIdx.x] = b[threadIdx.x]; // expect: async-copy-unwaited #4
}

__global__ void source_cleared(float4 *data) {
  __shared__ float4 tile[64];
  copy16(&tile[threadIdx.x], &data[threadIdx.x]);
  commit();
  data[threadIdx.x] = make_float4(0, 0, 0, 0); // expect: async-copy-unwaited #5
  wait<0>();
  data[64 + threadIdx.x] = tile[threadIdx.x];
}

__global__ void overwritten(const float4 *in, float4 *out) {
  __shared__ float4 tile[64];
  copy16(&tile[threadIdx.x], &in[threadIdx.x]);
  commit();
  if (threadIdx.x == 63) tile[63].w = 0; // expect: async-copy-unwaited #6
  wait<0>();
  out[threadIdx.x] = tile[threadIdx.x];
}

__global__ void within_warp(const float4 *in, float4 *out) {
  __shared__ float4 tile[64];
  copy16(&tile[threadIdx.x], &in[threadIdx.x]);
  commit();
  __syncthreads();
  wait<0>();
  __syncwarp();
  out[threadIdx.x] = tile[threadIdx.x ^ 32]; // expect: async-copy-unwaited #7
}

void run(float4 *in, float4 *out) {
  uncommitted<<<1, 64>>>(in, out);
  barrier_first<<<1, 64>>>(in, out);
  one_waits<<<1, 64>>>(in, out);
  second_group<<<1, 64>>>(in, out);
  source_cleared<<<1, 64>>>(in);
  overwritten<<<1, 64>>>(in, out);
  within_warp<<<1, 64>>>(in, out);
}
