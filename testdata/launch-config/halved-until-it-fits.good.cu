__global__ void tick() {}

int main() {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  int threads = 4096;
  while (threads > properties.maxThreadsPerBlock) threads /= 2;
  tick<<<properties.multiProcessorCount, threads>>>();
  return cudaDeviceSynchronize();
}
