// A copy of 16 bytes needs rows that are a multiple of 16 bytes long.
#include <cuda_pipeline.h>

__global__ void stage(const float4 *in, float *out) {
  __shared__ __align__(16) float rows[32][5];
  __pipeline_memcpy_async(rows[threadIdx.x], in + threadIdx.x, 16); // expect: misaligned-access
  __pipeline_commit();
  __pipeline_wait_prior(0);
  out[threadIdx.x] = rows[threadIdx.x][0];
}

void run(const float4 *in, float *out) { stage<<<1, 32>>>(in, out); }
