struct List {
  int *items;
};

int main() {
  List *list;
  int *pinned;
  cudaMallocManaged(&list, sizeof *list);
  cudaMalloc(&list->items, 64);
  cudaHostAlloc(&pinned, sizeof(int), cudaHostAllocDefault);
  *pinned = 3;
  cudaMemcpy(list->items, pinned, sizeof(int), cudaMemcpyHostToDevice);
  cudaFree(list->items);
  cudaFree(list);
  return cudaFreeHost(pinned);
}
