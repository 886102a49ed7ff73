void pool_adopt(void *memory, size_t bytes);

void grow_pool(size_t bytes) {
  void *memory;
  cudaMalloc(&memory, bytes);
  pool_adopt(memory, bytes);
}
