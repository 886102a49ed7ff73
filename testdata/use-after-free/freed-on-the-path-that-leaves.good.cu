#include <stdexcept>

bool validate();

void run() {
  int *table;
  cudaMalloc(&table, 256);
  if (!validate()) {
    cudaFree(table);
    throw std::runtime_error("invalid");
  }
  cudaMemset(table, 0, 256);
  cudaFree(table);
}
