__global__ void make_buffers(char **buffers) { buffers[threadIdx.x] = (char *)malloc(1 << 20); }

static void reserve_heap(size_t megabytes) { cudaDeviceSetLimit(cudaLimitMallocHeapSize, megabytes << 20); }

int main() {
  reserve_heap(256);
  char **buffers;
  cudaMalloc(&buffers, 64 * sizeof(char *));
  make_buffers<<<1, 64>>>(buffers);
  return cudaDeviceSynchronize();
}
