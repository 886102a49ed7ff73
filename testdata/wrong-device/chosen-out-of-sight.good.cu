__global__ void step(float *data) { data[threadIdx.x] = 1; }

void use_device(int device);

int main() {
  float *data;
  cudaSetDevice(1);
  cudaMalloc(&data, 128);
  cudaSetDevice(0);
  use_device(1);
  step<<<1, 32>>>(data);
}
