void reset(int *parents, int *distances, unsigned *keys, size_t n) {
  cudaMemset(parents, -1, n * sizeof(int));
  cudaMemset(distances, 0x3f, n * sizeof(int));
  cudaMemset(keys, 0xff, n * sizeof(unsigned));
}
