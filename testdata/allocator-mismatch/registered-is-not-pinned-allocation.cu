void run(size_t n) {
  char *buffer = new char[n];
  cudaHostRegister(buffer, n, cudaHostRegisterDefault);
  cudaFreeHost(buffer);  // expect: allocator-mismatch
}
