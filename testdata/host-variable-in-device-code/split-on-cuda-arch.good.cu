float host_gain = 2;
__constant__ float device_gain = 2;

__host__ __device__ float gain() {
#ifdef __CUDA_ARCH__
  return device_gain;
#else
  return host_gain;
#endif
}

__global__ void amplify(float *x) { x[threadIdx.x] *= gain(); }

float run(float *x) {
  amplify<<<1, 32>>>(x);
  return gain();
}
