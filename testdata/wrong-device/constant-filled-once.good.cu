__constant__ float gain;
__global__ void scale(float *data) { data[threadIdx.x] = gain; }

int main() {
  int count;
  cudaGetDeviceCount(&count);
  const float value = 2;
  for (int d = 0; d < count; d++) {
    float *data;
    cudaSetDevice(d);
    cudaMemcpyToSymbol(gain, &value, sizeof value);
    cudaMalloc(&data, 128);
    scale<<<1, 32>>>(data);
  }
}
