__global__ void step(float *data) { data[threadIdx.x] = 1; }

int main() {
  float *data[2];
#pragma omp parallel for num_threads(2) \
    schedule(static)
  for (int d = 0; d < 2; d++) {
    cudaSetDevice(d);
    cudaMalloc(&data[d], 128);
  }
  step<<<1, 32>>>(data[0]);
#pragma omp parallel for num_threads(2) schedule(static)
  for (int d = 0; d < 2; d++) step<<<1, 32>>>(data[d]);
}
