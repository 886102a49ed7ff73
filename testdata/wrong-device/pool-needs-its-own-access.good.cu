__global__ void step(float *data) { data[threadIdx.x] = 1; }

int main() {
  float *data;
  cudaMallocAsync(&data, 128, 0);
  cudaDeviceSynchronize();
  cudaSetDevice(1);
  cudaDeviceEnablePeerAccess(0, 0);
  cudaSetDevice(0);
  step<<<1, 32>>>(data);
}
