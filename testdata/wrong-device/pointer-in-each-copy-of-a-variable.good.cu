__device__ float *table;
__global__ void clear() { table[threadIdx.x] = 0; }

int main() {
  for (int d = 0; d < 2; d++) {
    float *data;
    cudaSetDevice(d);
    cudaMalloc(&data, 128);
    cudaMemcpyToSymbol(table, &data, sizeof data);
  }
  for (int d = 0; d < 2; d++) {
    cudaSetDevice(d);
    clear<<<1, 32>>>();
  }
}
