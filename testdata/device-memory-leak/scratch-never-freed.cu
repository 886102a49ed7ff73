__global__ void clear(float *x) { x[threadIdx.x] = 0; }

void step() {
  float *scratch;
  cudaMalloc(&scratch, 32 * sizeof(float));  // expect: device-memory-leak
  clear<<<1, 32>>>(scratch);
}
