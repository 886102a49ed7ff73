__global__ void create(int **handle) { *handle = new int[8]; }
__global__ void replace(int **handle, int *permanent) {
  delete[] *handle;
  *handle = permanent;
}

int main() {
  int **handle, *permanent, *current;
  cudaMalloc(&handle, sizeof *handle);
  cudaMalloc(&permanent, 8 * sizeof(int));
  create<<<1, 1>>>(handle);
  replace<<<1, 1>>>(handle, permanent);
  cudaMemcpy(&current, handle, sizeof current, cudaMemcpyDeviceToHost);
  return cudaFree(current);
}
