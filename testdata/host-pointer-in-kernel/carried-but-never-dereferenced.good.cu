struct Mirror {
  float *host, *device;
};

__global__ void clear(Mirror mirror) {
  if (mirror.host != nullptr) mirror.device[threadIdx.x] = 0;
}

int main() {
  Mirror mirror{new float[32], nullptr};
  cudaMalloc(&mirror.device, 32 * sizeof(float));
  clear<<<1, 32>>>(mirror);
  cudaMemcpy(mirror.host, mirror.device, 32 * sizeof(float), cudaMemcpyDeviceToHost);
  delete[] mirror.host;
}
