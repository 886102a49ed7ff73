__global__ void k(int *out) {
  int *scratch;
  scratch[threadIdx.x] = 1; // expect: null-pointer
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 64>>>(out);
}
