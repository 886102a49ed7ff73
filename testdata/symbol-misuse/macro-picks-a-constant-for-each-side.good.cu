#include <cstdio>

__constant__ float gain_on_device = 2;
const float gain_on_host = 2;
#ifdef __CUDA_ARCH__
#define CONSTANT(name) name##_on_device
#else
#define CONSTANT(name) name##_on_host
#endif

__host__ __device__ float amplify(float x) { return x * CONSTANT(gain); }

__global__ void amplify_all(float *x) { x[threadIdx.x] = amplify(x[threadIdx.x]); }

void run(float *x) {
  amplify_all<<<1, 32>>>(x);
  printf("%f\n", amplify(1));
}
