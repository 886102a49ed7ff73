static size_t aligned(size_t bytes) { return (bytes + 255) / 256 * 256; }

void clear_arena(size_t keys, size_t values) {
  const size_t sizes[] = {keys * sizeof(int), values * sizeof(double)};
  size_t total = 0;
  for (size_t bytes : sizes) total += aligned(bytes);
  char *arena;
  cudaMalloc(&arena, total);
  char *next = arena;
  for (size_t bytes : sizes) {
    cudaMemset(next, 0, bytes);
    next += aligned(bytes);
  }
  cudaFree(arena);
}
