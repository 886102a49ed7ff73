template <class T> __global__ void stage(T *data) {
  extern __shared__ __align__(8) char raw[];
  T *slots = reinterpret_cast<T *>(raw);
  slots[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = slots[0];
}

int main() {
  double *data;
  cudaMalloc(&data, 256 * sizeof(double));
  cudaFuncSetAttribute(stage<float>, cudaFuncAttributeMaxDynamicSharedMemorySize, 60 << 10);
  stage<double><<<1, 256, 60 << 10>>>(data);  // expect: dynamic-shared-limit
  return cudaDeviceSynchronize();
}
