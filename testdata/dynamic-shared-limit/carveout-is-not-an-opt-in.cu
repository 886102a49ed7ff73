__global__ void touch(int *out) {
  extern __shared__ int pool[];
  pool[threadIdx.x] = 1;
  out[threadIdx.x] = pool[threadIdx.x];
}

int main() {
  int *out;
  cudaMalloc(&out, 32 * sizeof(int));
  cudaFuncSetAttribute(touch, cudaFuncAttributePreferredSharedMemoryCarveout, cudaSharedmemCarveoutMaxShared);
  cudaFuncSetCacheConfig(touch, cudaFuncCachePreferShared);
  touch<<<1, 32, 65536>>>(out);  // expect: dynamic-shared-limit
  return cudaDeviceSynchronize();
}
