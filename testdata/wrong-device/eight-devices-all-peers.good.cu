__global__ void step(float *data) { data[threadIdx.x] = 1; }

int main() {
  float *data[8];
  for (int d = 0; d < 8; d++) {
    cudaSetDevice(d);
    cudaMalloc(&data[d], 128);
    for (int peer = 0; peer < 8; peer++)
      if (peer != d) cudaDeviceEnablePeerAccess(peer, 0);
  }
  for (int d = 0; d < 8; d++) {
    cudaSetDevice(d);
    step<<<1, 32>>>(data[7 - d]);
  }
}
