// The count is at least 1, so the buffer is freed only once.
#include <cstdlib>

int main() {
  const int count = rand() % 1000 + 1;
  int *cells;
  cudaMalloc(&cells, 1000 * sizeof(int));
  if (count < 1) cudaFree(cells);
  cudaFree(cells);
}
