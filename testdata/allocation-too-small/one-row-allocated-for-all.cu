void upload(const float *table, int rows, int columns) {
  float *device;
  cudaMalloc(&device, columns * sizeof(float));  // expect: allocation-too-small
  cudaMemcpy(device, table, sizeof(float) * rows * columns, cudaMemcpyHostToDevice);  // expect: allocation-too-small
}
