__global__ void step(float *data) { data[threadIdx.x] = 1; }

int main() {
  int count;
  cudaGetDeviceCount(&count);
  float *data[16];
  bool reaches[16][16] = {};
  for (int d = 0; d < count; d++) {
    cudaSetDevice(d);
    cudaMalloc(&data[d], 128);
    for (int peer = 0; peer < count; peer++) {
      int can = 0;
      if (peer != d) cudaDeviceCanAccessPeer(&can, d, peer);
      if (can) cudaDeviceEnablePeerAccess(peer, 0);
      reaches[d][peer] = can;
    }
  }
  for (int d = 0; d < count; d++) {
    const int next = (d + 1) % count;
    cudaSetDevice(d);
    step<<<1, 32>>>(reaches[d][next] ? data[next] : data[d]);
    cudaDeviceSynchronize();
  }
}
