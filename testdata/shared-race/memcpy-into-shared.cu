__global__ void k(int *out) {
  __shared__ int rows[64][32];
  memcpy(rows[threadIdx.x], out + 32 * threadIdx.x, sizeof rows[0]);
  out[2048 + threadIdx.x] = rows[63 - threadIdx.x][31]; // expect: shared-race
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 64>>>(out);
}
