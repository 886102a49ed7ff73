// The pipelines and barriers of libcu++, cooperative groups and C, each with a wait that comes too late or covers too little.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda_pipeline.h>
namespace cg = cooperative_groups;
using Barrier = cuda::barrier<cuda::thread_scope_block>;

__global__ void primitives(const float *in, float *out) {
  __shared__ float tile[128];
  __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], sizeof(float));
  __pipeline_commit();
  __pipeline_wait_prior(1);
  __syncthreads();
  out[threadIdx.x] = tile[127 - threadIdx.x]; // expect: async-copy-unwaited
}

__global__ void oldest_first(const float *in, float *out) {
  __shared__ float tiles[2][128];
  auto pipe = cuda::make_pipeline();
  for (int k = 0; k < 2; k++) {
    pipe.producer_acquire();
    cuda::memcpy_async(&tiles[k][threadIdx.x], &in[k * 128 + threadIdx.x], sizeof(float), pipe);
    pipe.producer_commit();
  }
  for (int k = 0; k < 2; k++) {
    pipe.consumer_wait();
    out[k * 128 + threadIdx.x] = tiles[1 - k][threadIdx.x]; // expect: async-copy-unwaited #2
    pipe.consumer_release();
  }
}

__global__ void prior(const float *in, float *out) {
  __shared__ float tiles[3][128];
  auto pipe = cuda::make_pipeline();
  for (int k = 0; k < 3; k++) {
    pipe.producer_acquire();
    cuda::memcpy_async(&tiles[k][threadIdx.x], &in[k * 128 + threadIdx.x], cuda::aligned_size_t<4>(4), pipe);
    pipe.producer_commit();
  }
  cuda::pipeline_consumer_wait_prior<2>(pipe);
  out[threadIdx.x] = tiles[1][threadIdx.x]; // expect: async-copy-unwaited #3
  cuda::pipeline_consumer_wait_prior<0>(pipe);
}

__global__ void whole_block(const float *in, float *out, int tiles) {
  __shared__ float ring[2][128];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  auto block = cg::this_thread_block();
  auto pipe = cuda::make_pipeline(block, &state);
  for (int k = 0, fetched = 0; k < tiles; k++) {
    for (; fetched < tiles && fetched < k + 2; fetched++) {
      pipe.producer_acquire();
      cuda::memcpy_async(block, ring[fetched % 2], in + fetched * 128, sizeof ring[0], pipe);
      pipe.producer_commit();
    }
    pipe.consumer_wait();
    out[k * 128 + threadIdx.x] = ring[(k + 1) % 2][127 - threadIdx.x]; // expect: async-copy-unwaited #4
    pipe.consumer_release();
  }
}

__global__ void group_wait(const float *in, float *out, int n) {
  __shared__ float tile[512];
  auto block = cg::this_thread_block();
  for (int base = 0; base < n; base += 512) {
    cg::memcpy_async(block, tile, in + base, sizeof(float) * min(512, n - base));
    block.sync();
    for (int i = threadIdx.x; i < min(512, n - base); i += 128) out[base + i] = tile[i]; // expect: async-copy-unwaited #5
    block.sync();
  }
}

__global__ void group_prior(const float *in, float *out) {
  __shared__ float tiles[2][128];
  auto block = cg::this_thread_block();
  cg::memcpy_async(block, tiles[0], 128, in, 128);
  cg::memcpy_async(block, tiles[1], 128, in + 128, 128);
  cg::wait_prior<1>(block);
  out[threadIdx.x] = tiles[1][127 - threadIdx.x]; // expect: async-copy-unwaited #6
  cg::wait(block);
}

__global__ void two_barriers(const float *in, float *out) {
  __shared__ float tiles[2][128];
  __shared__ Barrier ready[2];
  auto block = cg::this_thread_block();
  if (threadIdx.x < 2) init(&ready[threadIdx.x], block.size());
  block.sync();
  for (int k = 0; k < 2; k++) cuda::memcpy_async(block, tiles[k], in + k * 128, sizeof tiles[k], ready[k]);
  ready[1].arrive_and_wait();
  out[threadIdx.x] = tiles[0][127 - threadIdx.x]; // expect: async-copy-unwaited #7
  ready[0].arrive_and_wait();
}

__global__ void arrives_only(const float *in, float *out) {
  __shared__ float tile[128];
  __shared__ Barrier ready;
  if (threadIdx.x == 0) init(&ready, blockDim.x);
  __syncthreads();
  cuda::memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], sizeof(float), ready);
  auto token = ready.arrive();
  out[threadIdx.x] = tile[127 - threadIdx.x]; // expect: async-copy-unwaited #8
  ready.wait(cuda::std::move(token));
}

void run(const float *in, float *out, int n) {
  primitives<<<1, 128>>>(in, out);
  oldest_first<<<1, 128>>>(in, out);
  prior<<<1, 128>>>(in, out);
  whole_block<<<1, 128>>>(in, out, n);
  group_wait<<<1, 128>>>(in, out, n);
  group_prior<<<1, 128>>>(in, out);
  two_barriers<<<1, 128>>>(in, out);
  arrives_only<<<1, 128>>>(in, out);
}
