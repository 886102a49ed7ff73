int main() {
  int *counts;
  cudaMalloc(&counts, 1024 * sizeof(int));
  return cudaMemset(counts, 1024 * sizeof(int), 0);  // expect: memset-value
}
