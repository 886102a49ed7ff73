__constant__ float gain;
__global__ void scale(float *data) { data[threadIdx.x] = gain; }

int main() {
  int count;
  cudaGetDeviceCount(&count);
  const float value = 2;
  cudaMemcpyToSymbol(gain, &value, sizeof value);
  for (int d = 0; d < count; d++) {
    float *data;
    cudaSetDevice(d);
    cudaMalloc(&data, 128);
    scale<<<1, 32>>>(data);  // expect: wrong-device
  }
}
