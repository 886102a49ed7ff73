__global__ void relax(float *x, int n, int colour) {
  const int i = 2 * (blockIdx.x * blockDim.x + threadIdx.x) + colour;
  if (i > 0 && i < n - 1) x[i] = 0.5f * (x[i - 1] + x[i + 1]);
}

void run(float *x, int n, int sweeps) {
  for (int s = 0; s < sweeps; ++s) relax<<<(n + 255) / 256, 128>>>(x, n, s % 2);
}
