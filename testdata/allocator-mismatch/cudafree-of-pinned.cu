void stage(size_t bytes) {
  void *staging;
  cudaHostAlloc(&staging, bytes, cudaHostAllocPortable);
  cudaFree(staging);  // expect: allocator-mismatch
}
