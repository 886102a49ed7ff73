struct Matrix {
  int count;
  float *cells;
};

__global__ void clear(Matrix *m) { m->cells[threadIdx.x] = 0; }

int main() {
  Matrix host{16, new float[16]}, *device;
  float *cells;
  cudaMalloc(&device, sizeof host);
  cudaMalloc(&cells, 16 * sizeof(float));
  cudaMemcpy(device, &host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemcpy(&device->cells, &cells, sizeof cells, cudaMemcpyHostToDevice);
  clear<<<1, 16>>>(device);
  return cudaDeviceSynchronize();
}
