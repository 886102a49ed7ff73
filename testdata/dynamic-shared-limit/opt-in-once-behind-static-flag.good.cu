static __global__ void touch(float *out) {
  extern __shared__ float pool[];
  pool[threadIdx.x] = 1;
  out[threadIdx.x] = pool[threadIdx.x];
}

void run(float *out, int device) {
  static bool raised[16] = {};
  if (!raised[device]) {
    cudaFuncSetAttribute(touch, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000);
    raised[device] = true;
  }
  touch<<<1, 64, 60000>>>(out);
}
