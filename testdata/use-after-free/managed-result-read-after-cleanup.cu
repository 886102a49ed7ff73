__global__ void count(int *total) { atomicAdd(total, 1); }

template <class... Pointers> void free_all(Pointers... pointers) { (cudaFree(pointers), ...); }

int main() {
  int *total, *scratch;
  cudaMallocManaged(&total, sizeof(int));
  cudaMalloc(&scratch, 64);
  *total = 0;
  count<<<1, 32>>>(total);
  cudaDeviceSynchronize();
  free_all(scratch, total);
  return *total != 32;  // expect: use-after-free
}
