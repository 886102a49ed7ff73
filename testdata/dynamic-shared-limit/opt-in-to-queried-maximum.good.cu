template <int Stages> __global__ void pipeline(float *out) {
  extern __shared__ float pool[];
  pool[threadIdx.x] = Stages;
  out[threadIdx.x] = pool[threadIdx.x];
}

int main() {
  float *out;
  cudaMalloc(&out, 64 * sizeof(float));
  int most = 0;
  cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0);
  if (most < 200 << 10) return 1;
  auto *kernel = &pipeline<4>;
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, most);
  kernel<<<1, 64, 200 << 10>>>(out);
  return cudaDeviceSynchronize();
}
