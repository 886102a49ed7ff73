// cuda::barrier must be set up before it is used, and a stage is released only when it has been read.
#include <cooperative_groups.h>
#include <cuda/pipeline>

__global__ void set_up(int *out) {
  __shared__ cuda::barrier<cuda::thread_scope_block> gate;
  if (threadIdx.x == 0) init(&gate, blockDim.x);
  __syncthreads();
  gate.arrive_and_wait();
  out[threadIdx.x] = 1;
}

__global__ void released_early(const float *in, float *out) {
  __shared__ float tile[128];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 1> state;
  auto block = cooperative_groups::this_thread_block();
  auto pipe = cuda::make_pipeline(block, &state);
  for (int k = 0; k < 4; k++) {
    pipe.producer_acquire();
    cuda::memcpy_async(block, tile, in + k * 128, sizeof tile, pipe);
    pipe.producer_commit();
    pipe.consumer_wait();
    out[k * 128 + threadIdx.x] = tile[127 - threadIdx.x];
    pipe.consumer_release();
  }
}

void run(float *in, float *out) {
  set_up<<<1, 64>>>((int *)out);
  released_early<<<1, 128>>>(in, out);
}
