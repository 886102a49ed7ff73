// A C-style library: nothing in the file calls either function.
#include <cstdlib>

struct Features {
  float *host_points;
  int capacity;
};

void features_init(Features &features, int capacity) {
  features.capacity = capacity;
  cudaMallocHost((void **)&features.host_points, capacity * sizeof(float));  // expect: allocator-mismatch
}

void features_free(Features &features) {
  if (features.host_points) free(features.host_points);  // expect: allocator-mismatch
  features.host_points = nullptr;
}
