struct Pool {
  char *next;
  __device__ void *malloc(size_t bytes) {
    next += bytes;
    return next - bytes;
  }
};

__global__ void carve(char *storage, void **blocks) {
  Pool pool{storage};
  for (int b = 0; b < 16; ++b) blocks[b] = pool.malloc(64);
}

void run(char *storage, void **blocks) { carve<<<1, 1>>>(storage, blocks); }
