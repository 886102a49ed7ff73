__device__ float *current;

int main() {
  float *buffer, **table;
  cudaMalloc(&buffer, 64);
  cudaMalloc(&table, sizeof buffer);
  cudaMemcpy(table, &buffer, sizeof buffer, cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol(current, &buffer, sizeof buffer);
  return cudaMemcpyToSymbol(current, table, sizeof buffer, 0, cudaMemcpyDeviceToDevice);
}
