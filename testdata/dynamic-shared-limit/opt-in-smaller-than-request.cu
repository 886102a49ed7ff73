__global__ void touch(float *out) {
  extern __shared__ float pool[];
  pool[threadIdx.x] = threadIdx.x;
  out[threadIdx.x] = pool[threadIdx.x];
}

int main() {
  constexpr int kStageBytes = 28 * 1024;
  float *out;
  cudaMalloc(&out, 128 * sizeof(float));
  cudaFuncSetAttribute(touch, cudaFuncAttributeMaxDynamicSharedMemorySize, 2 * kStageBytes);
  touch<<<1, 128, 3 * kStageBytes>>>(out);  // expect: dynamic-shared-limit
  return cudaDeviceSynchronize();
}
