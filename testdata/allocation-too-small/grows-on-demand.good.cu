struct Workspace {
  char *data = nullptr;
  size_t capacity = 0;
  void reserve(size_t bytes) {
    if (bytes <= capacity) return;
    cudaFree(data);
    cudaMalloc(&data, bytes);
    capacity = bytes;
  }
};

void run(size_t n) {
  Workspace workspace;
  workspace.reserve(1024);
  workspace.reserve(n * sizeof(int));
  cudaMemset(workspace.data, 0, n * sizeof(int));
  cudaFree(workspace.data);
}
