// The launch is reached only by a negative count, which the runtime never gives.
__global__ void mark(float *rows, int row) { rows[row] = 1; }

void run(int first) {
  int devices;
  cudaGetDeviceCount(&devices);
  if (first != 0 || devices > first || devices == 0) return;
  float *rows;
  cudaMalloc(&rows, (devices * devices + 1) * sizeof(float));
  mark<<<1, 1>>>(rows, devices);
}
