__global__ void fill(int *x, int *count) {
  x[threadIdx.x] = 1;
  atomicAdd(count, 1);
}

int main() {
  int *managed, *count, host_count;
  cudaStream_t stream;
  cudaMallocManaged(&managed, 32 * sizeof(int));
  cudaMalloc(&count, sizeof(int));
  cudaMemset(count, 0, sizeof(int));
  cudaStreamCreate(&stream);
  fill<<<1, 32, 0, stream>>>(managed, count);
  cudaMemcpy(&host_count, count, sizeof(int), cudaMemcpyDeviceToHost);
  return managed[host_count - 1];
}
