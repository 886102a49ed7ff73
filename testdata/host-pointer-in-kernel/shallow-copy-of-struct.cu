struct Matrix {
  int rows, cols;
  float *cells;
};

__global__ void trace(const Matrix *m, float *out) {
  float sum = 0;
  for (int i = 0; i < m->rows; ++i) sum += m->cells[i * m->cols + i];  // expect: host-pointer-in-kernel
  *out = sum;
}

void run(float *out) {
  Matrix host{4, 4, new float[16]()}, *device;
  cudaMalloc(&device, sizeof host);
  cudaMemcpy(device, &host, sizeof host, cudaMemcpyHostToDevice);
  trace<<<1, 1>>>(device, out);  // expect: host-pointer-in-kernel
}
