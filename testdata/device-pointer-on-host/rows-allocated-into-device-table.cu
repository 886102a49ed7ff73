float **make_matrix(int rows, int cols) {
  float **table;
  cudaMalloc(&table, rows * sizeof(float *));
  for (int r = 0; r < rows; ++r) cudaMalloc(&table[r], cols * sizeof(float));  // expect: device-pointer-on-host
  return table;
}
