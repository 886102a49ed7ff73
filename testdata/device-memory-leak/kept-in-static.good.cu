void *workspace() {
  static void *memory = nullptr;
  if (!memory) cudaMalloc(&memory, 1 << 20);
  return memory;
}

void clear_workspace() { cudaMemset(workspace(), 0, 1 << 20); }
