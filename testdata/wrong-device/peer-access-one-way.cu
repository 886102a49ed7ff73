__global__ void step(float *data) { data[threadIdx.x] = 1; }

int main() {
  int count, can;
  cudaGetDeviceCount(&count);
  if (count < 2) return 0;
  cudaDeviceCanAccessPeer(&can, 0, 1);
  if (!can) return 0;
  float *data;
  cudaSetDevice(0);
  cudaMalloc(&data, 128);
  cudaDeviceEnablePeerAccess(1, 0);
  cudaSetDevice(1);
  step<<<1, 32>>>(data);  // expect: wrong-device
}
