__global__ void k(int *out) {
  int *scratch = out + 64;
  scratch[threadIdx.x] = 1;
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 64>>>(out);
}
