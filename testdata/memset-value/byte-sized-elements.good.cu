void reset(bool *alive, char *text, unsigned char *grey, size_t n) {
  cudaMemset(alive, true, n);
  cudaMemset(text, ' ', n);
  cudaMemset(grey, 200, n);
}
