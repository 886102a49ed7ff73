__global__ void finish(int **slot) { free(slot); } // expect: allocator-mismatch

int main() {
  int **slot;
  cudaMalloc(&slot, sizeof(int *));
  finish<<<1, 1>>>(slot);
}
