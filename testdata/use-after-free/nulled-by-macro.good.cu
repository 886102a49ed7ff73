#define RELEASE(pointer) \
  do {                   \
    cudaFree(pointer);   \
    pointer = nullptr;   \
  } while (0)

void run(bool early) {
  float *scratch;
  cudaMalloc(&scratch, 256);
  if (early) RELEASE(scratch);
  if (scratch) cudaMemset(scratch, 0, 256);
  RELEASE(scratch);
}
