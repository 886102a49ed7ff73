__device__ unsigned hits;

unsigned read_hits() {
  unsigned count;
  cudaMemcpyFromSymbol(&count, &hits, sizeof count);  // expect: symbol-misuse
  return count;
}

void *locate_hits() {
  void *address;
  cudaGetSymbolAddress(&address, &hits);  // expect: symbol-misuse #2
  return address;
}
