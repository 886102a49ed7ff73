__global__ void count_up(int *out, int n) {
  const int first = blockIdx.x * blockDim.x + threadIdx.x;
  out[first] = 0; // expect: out-of-bounds
  for (int i = first + gridDim.x * blockDim.x; i < n; i += gridDim.x * blockDim.x) out[i] = i;
}

void run(int *out, int n) { count_up<<<(n + 63) / 64, 64>>>(out, n); }
