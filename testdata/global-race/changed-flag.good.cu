__global__ void clamp(float *x, bool *changed, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && x[i] < 0) {
    x[i] = 0;
    *changed = true;
  }
}

void run(float *x, bool *changed, int n) { clamp<<<(n + 255) / 256, 256>>>(x, changed, n); }
