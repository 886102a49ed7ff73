template <class T> __global__ void reverse(const T *in, T *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[n - 1 - i];  // expect: global-race
}

int main() {
  short *x;
  cudaMalloc(&x, 512 * sizeof(short));
  reverse<<<2, 256>>>(x, x, 512);  // expect: global-race
  return cudaDeviceSynchronize();
}
