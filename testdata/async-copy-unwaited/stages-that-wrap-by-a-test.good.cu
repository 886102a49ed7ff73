// The two stages wrap by a test, and are never the same, however many rounds have passed.
#include <cuda_pipeline.h>

constexpr int STAGES = 10, THREADS = 128;

__global__ void sum(const float4 *in, float *out, int tiles) {
  __shared__ float4 ring[STAGES][THREADS];
  for (int i = 0; i < STAGES - 1; i++) {
    __pipeline_memcpy_async(&ring[i][threadIdx.x], &in[i * THREADS + threadIdx.x], sizeof(float4));
    __pipeline_commit();
  }
  int filled = STAGES - 1, used = 0;
  float total = 0;
  for (int tile = STAGES - 1; tile < tiles; tile++) {
    __pipeline_wait_prior(STAGES - 2);
    __syncthreads();
    __pipeline_memcpy_async(&ring[filled][threadIdx.x], &in[tile * THREADS + threadIdx.x], sizeof(float4));
    __pipeline_commit();
    for (int i = 0; i < 16; i++) total += ring[used][(threadIdx.x + i) % THREADS].x;
    filled = filled + 1 == STAGES ? 0 : filled + 1;
    if (++used == STAGES) used = 0;
  }
  __pipeline_wait_prior(0);
  out[threadIdx.x] = total;
}

void run(const float4 *in, float *out) { sum<<<1, THREADS>>>(in, out, 640); }
