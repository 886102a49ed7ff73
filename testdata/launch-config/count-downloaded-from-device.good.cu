__global__ void count_active(const int *flags, int *count) { atomicAdd(count, flags[threadIdx.x] != 0); }
__global__ void tick() {}

void run(const int *flags) {
  int *device_count, count = 0;
  cudaMalloc(&device_count, sizeof(int));
  cudaMemcpy(device_count, &count, sizeof(int), cudaMemcpyHostToDevice);
  count_active<<<1, 64>>>(flags, device_count);
  cudaMemcpy(&count, device_count, sizeof(int), cudaMemcpyDeviceToHost);
  tick<<<count, 32>>>();
}
