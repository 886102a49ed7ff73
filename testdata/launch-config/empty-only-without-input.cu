struct Tensor {
  long length;
  float *data;
};
__global__ void clear(float *x, long n) {
  const long i = blockIdx.x * 128L + threadIdx.x;
  if (i < n) x[i] = 0;
}
void reset(const Tensor *input, float *x) {
  const long n = input ? input->length : 0;
  clear<<<(n + 127) / 128, 128>>>(x, n); // expect: launch-config
}
