#include "pool.h"

int main() {
  cudaMemset(scratch(), 0, 128);
}
