#include <vector>

void make_rows(int count) {
  std::vector<float *> rows(count);
  for (int r = 0; r < count; ++r) cudaMalloc(&rows[r], 256);
  for (float *row : rows) cudaFree(row);
}
