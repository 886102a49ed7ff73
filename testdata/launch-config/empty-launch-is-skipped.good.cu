__global__ void clear(int *x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

static void clear_n(int *x, int n) {
  const int full = n / 256, rest = n % 256;
  if (full) clear<<<full, 256>>>(x);
  if (rest) clear<<<1, rest>>>(x + full * 256);
}

void run(int *a, int *b) {
  clear_n(a, 100);
  clear_n(b, 512);
}
