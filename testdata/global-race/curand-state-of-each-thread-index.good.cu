#include <curand_kernel.h>
__global__ void k(curandState *states, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  curand_init(1, i, 0, &states[i]);
  out[i] = curand_uniform(&states[i]);
}
void run(float *out) {
  curandState *states;
  cudaMalloc(&states, 256 * sizeof(curandState));
  k<<<4, 64>>>(states, out);
}
