void run(int rounds) {
  char *scratch = nullptr;
  for (int r = 0; r < rounds; ++r) {
    if (r == 0) cudaMalloc(&scratch, 64);
    cudaMemset(scratch, 0, 64);
    if (r == rounds - 1) cudaFree(scratch);
  }
}
