__global__ void step(float *data) { data[threadIdx.x] = 1; }

int main() {
  float *data;
  cudaSetDevice(1);
  cudaMalloc(&data, 4 * 128);
#pragma omp parallel for
  for (int part = 0; part < 4; part++) {
    cudaSetDevice(1);
    step<<<1, 32>>>(data + 32 * part);
  }
}
