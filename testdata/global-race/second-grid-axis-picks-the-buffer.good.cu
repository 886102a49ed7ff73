__global__ void twice(float *a, float *b, int n) {
  float *x = blockIdx.y == 0 ? a : b;
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] *= 2;
}

void run(float *a, float *b, int n) { twice<<<dim3((n + 127) / 128, 2), 128>>>(a, b, n); }
