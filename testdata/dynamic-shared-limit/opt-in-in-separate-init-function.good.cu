static __global__ void touch(float *out) {
  extern __shared__ float pool[];
  pool[threadIdx.x] = 1;
  out[threadIdx.x] = pool[threadIdx.x];
}

void library_init() { cudaFuncSetAttribute(touch, cudaFuncAttributeMaxDynamicSharedMemorySize, 64 << 10); }

void library_run(float *out) { touch<<<1, 64, 64 << 10>>>(out); }
