__global__ void make(int **slot) { *slot = (int *)malloc(sizeof(int)); }
__global__ void finish(int **slot) { free(*slot); }

int main() {
  int **slot;
  cudaMalloc(&slot, sizeof(int *));
  make<<<1, 1>>>(slot);
  finish<<<1, 1>>>(slot);
}
