// The table arrives with the host's addresses, but the kernel replaces them all before it follows one.
#include <cstdlib>

constexpr int kLinks = 100000;

__global__ void chase(long **table, long *cells, long *out) {
  for (int i = 0; i < kLinks; i++) table[i] = &cells[i];
  *out = *table[4];
}

int main() {
  long *cells = (long *)calloc(kLinks, sizeof(long));
  long **table = (long **)calloc(kLinks, sizeof(long *));
  table[4] = &cells[4];
  long **device_table, *device_cells, *out;
  cudaMalloc(&device_table, kLinks * sizeof(long *));
  cudaMalloc(&device_cells, kLinks * sizeof(long));
  cudaMalloc(&out, sizeof(long));
  cudaMemcpy(device_table, table, kLinks * sizeof(long *), cudaMemcpyHostToDevice);
  cudaMemcpy(device_cells, cells, kLinks * sizeof(long), cudaMemcpyHostToDevice);
  chase<<<1, 1>>>(device_table, device_cells, out);
}
