__global__ void create(int **handle) { *handle = new int[8]; }
__global__ void destroy(int *block) { delete[] block; }

int main() {
  int **handle, *block;
  cudaMalloc(&handle, sizeof *handle);
  create<<<1, 1>>>(handle);
  cudaMemcpy(&block, handle, sizeof block, cudaMemcpyDeviceToHost);
  cudaFree(handle);
  if (block) destroy<<<1, 1>>>(block);
  return cudaDeviceSynchronize();
}
