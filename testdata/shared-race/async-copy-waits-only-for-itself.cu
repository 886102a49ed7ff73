#include <cuda_pipeline.h>

__global__ void reverse(const float *in, float *out) {
  __shared__ float row[128];
  __pipeline_memcpy_async(&row[threadIdx.x], &in[threadIdx.x], sizeof(float));  // expect: shared-race
  __pipeline_commit();
  __pipeline_wait_prior(0);
  out[threadIdx.x] = row[127 - threadIdx.x];  // expect: shared-race
}

void run(const float *in, float *out) { reverse<<<1, 128>>>(in, out); }
