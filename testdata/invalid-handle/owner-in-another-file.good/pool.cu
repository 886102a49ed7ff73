#include "pool.h"

#include <cstdlib>

namespace {
struct Pool {
  float *data = nullptr;
  ~Pool() {
    if (data && cudaFree(data) != cudaSuccess) abort();
  }
} pool;
}

float *scratch() {
  if (!pool.data) cudaMalloc(&pool.data, 128);
  return pool.data;
}

void release_scratch() {
  cudaFree(pool.data);
  pool.data = nullptr;
}
