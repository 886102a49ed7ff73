#include <memory>

static float *managed_floats(size_t n) {
  float *values;
  cudaMallocManaged(&values, n * sizeof(float));  // expect: allocator-mismatch
  return values;
}

void run(size_t n) {
  std::unique_ptr<float[]> values(managed_floats(n));  // expect: allocator-mismatch
  values[0] = 1;
}  // expect: allocator-mismatch
