// The table says which rounds have a slot, and it may well have none past the fourth.
#include <cuda_runtime.h>

void clear(const int *has_slot) {
  int *slots;
  cudaMalloc(&slots, 4 * sizeof(int));
  for (int round = 0; round < 5; round++)
    if (has_slot[round]) cudaMemset(slots + round, 0, sizeof(int));
  cudaFree(slots);
}
