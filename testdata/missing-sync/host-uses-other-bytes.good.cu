int main() {
  int *pinned, *device;
  cudaMallocHost(&pinned, 64 * sizeof(int));
  cudaMalloc(&device, 32 * sizeof(int));
  for (int i = 0; i < 32; ++i) pinned[i] = i;
  cudaMemcpyAsync(device, pinned, 32 * sizeof(int), cudaMemcpyHostToDevice);
  for (int i = 0; i < 32; ++i) pinned[32 + i] = pinned[i];
  return cudaDeviceSynchronize();
}
