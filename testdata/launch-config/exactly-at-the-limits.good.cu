__global__ void tick() {}
__global__ void __launch_bounds__(256, 2) bounded() {}

int main() {
  tick<<<dim3(1, 65535, 1), dim3(32, 32)>>>();
  tick<<<dim3(1, 1, 65535), dim3(4, 4, 64)>>>();
  tick<<<1 << 20, 1024>>>();
  bounded<<<1, dim3(16, 16)>>>();
  bounded<<<1, 64>>>();
  return cudaDeviceSynchronize();
}
