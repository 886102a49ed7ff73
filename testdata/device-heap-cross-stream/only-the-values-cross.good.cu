__global__ void compute(int *result) {
  int *scratch = new int[4];
  scratch[0] = 7;
  *result = scratch[0];
  delete[] scratch;
}
__global__ void spread(const int *result, int *out) { out[threadIdx.x] = *result; }

void run(int *result, int *out) {
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  compute<<<1, 1, 0, first>>>(result);
  cudaStreamSynchronize(first);
  spread<<<1, 32, 0, second>>>(result, out);
}
