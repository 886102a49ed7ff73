__global__ void step(float *data) { data[threadIdx.x] = 1; }

int main() {
  float *data;
  cudaMalloc(&data, 128);
  cudaSetDevice(1);
  cudaDeviceEnablePeerAccess(0, 0);
  step<<<1, 32>>>(data);
  cudaDeviceSynchronize();
  cudaDeviceDisablePeerAccess(0);
}
