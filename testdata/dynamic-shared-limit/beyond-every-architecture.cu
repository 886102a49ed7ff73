struct Tiles {
  float a[256][128], b[128][256];
};

__global__ void multiply(float *out) {
  extern __shared__ Tiles tiles[];
  tiles->a[0][threadIdx.x] = 1;
  out[threadIdx.x] = tiles->a[0][threadIdx.x];
}

void run(float *out) {
  cudaFuncSetAttribute(multiply, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Tiles));  // expect: dynamic-shared-limit
  multiply<<<1, 128, sizeof(Tiles)>>>(out);  // expect: dynamic-shared-limit
}
