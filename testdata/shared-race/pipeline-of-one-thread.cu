// A thread's own pipeline waits for that thread's copies only: it is no barrier.
#include <cuda/pipeline>
__global__ void mirror(const float *in, float *out) {
  __shared__ float stage[64];
  cuda::pipeline<cuda::thread_scope_thread> pipe = cuda::make_pipeline();
  pipe.producer_acquire();
  cuda::memcpy_async(&stage[threadIdx.x], &in[threadIdx.x], sizeof(float), pipe);
  pipe.producer_commit();
  pipe.consumer_wait();
  out[threadIdx.x] = stage[63 - threadIdx.x]; // expect: shared-race
  pipe.consumer_release();
}
void run(const float *in, float *out) { mirror<<<1, 64>>>(in, out); }
