void clear(int n) {
  float *data;
  cudaMalloc(&data, n * sizeof(float));
#pragma acc parallel loop deviceptr(data)
  for (int i = 0; i < n; i++) data[i] = 0;
}
