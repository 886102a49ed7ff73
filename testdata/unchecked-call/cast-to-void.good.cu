void release(void *memory) {
  (void)cudaFree(memory);
  static_cast<void>(cudaGetLastError());
}
