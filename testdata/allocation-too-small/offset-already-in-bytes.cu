void clear_second_half(int n) {
  float *values;
  cudaMalloc(&values, 2 * n * sizeof(float));  // expect: allocation-too-small
  cudaMemset(values + n * sizeof(float), 0, n * sizeof(float));  // expect: allocation-too-small
  cudaFree(values);
}
