void clear_bits(size_t bits) {
  unsigned *words;
  cudaMalloc(&words, (bits + 31) / 32 * sizeof(unsigned));
  cudaMemset(words, 0, (bits + 7) / 8);
  cudaFree(words);
}
