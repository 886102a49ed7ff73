void upload(const float *values) {
  float *weights;
  cudaMalloc(&weights, 16);
  cudaMemcpyToSymbol(weights, values, 16); // expect: symbol-misuse
}
