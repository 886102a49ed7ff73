int sort_keys(void *scratch, size_t &scratch_bytes, int *keys, int n);

void sort(int *keys, int n) {
  size_t bytes = 0;
  void *scratch = nullptr;
  sort_keys(scratch, bytes, keys, n);
  cudaMalloc(&scratch, bytes);
  cudaMemset(scratch, 0, 16);
  sort_keys(scratch, bytes, keys, n);
  cudaFree(scratch);
}
