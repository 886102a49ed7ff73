__device__ int iterations;

int read_iterations() {
  int count = 0;
  cudaMemcpyFromSymbol(&count, iterations, sizeof count, 0, cudaMemcpyHostToDevice);  // expect: memcpy-direction
  return count;
}
