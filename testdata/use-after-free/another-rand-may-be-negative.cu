// Only the C library's rand is known never to be negative.
int signed_rand();

int main() {
  const int count = signed_rand() % 1000 + 1;
  int *cells;
  cudaMalloc(&cells, 1000 * sizeof(int));
  if (count < 1) cudaFree(cells);
  cudaFree(cells); // expect: use-after-free
}
