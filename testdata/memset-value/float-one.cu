void ones(float *weights, size_t n, cudaStream_t stream) { cudaMemsetAsync(weights, 1.0f, n * sizeof(float), stream); }  // expect: memset-value
