__global__ void clear(float *x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (4 * i < n) reinterpret_cast<float4 *>(x)[i] = make_float4(0, 0, 0, 0);  // expect: out-of-bounds
}

int main() {
  const int n = 1001;
  float *x;
  cudaMalloc(&x, n * sizeof(float));
  clear<<<2, 128>>>(x, n);  // expect: out-of-bounds
  return cudaDeviceSynchronize();
}
