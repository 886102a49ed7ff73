__global__ void publish(int **handle, int *table) { *handle = table; }
__global__ void fill(int **handle) { (*handle)[threadIdx.x] = 1; }

int main() {
  int **handle, *table;
  cudaStream_t first, second;
  cudaMalloc(&handle, sizeof *handle);
  cudaMalloc(&table, 32 * sizeof(int));
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  publish<<<1, 1, 0, first>>>(handle, table);
  cudaStreamSynchronize(first);
  fill<<<1, 32, 0, second>>>(handle);
  return cudaDeviceSynchronize();
}
