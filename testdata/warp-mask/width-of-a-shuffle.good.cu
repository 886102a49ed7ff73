__global__ void k(int *out) {
  out[threadIdx.x] = __shfl_down_sync(~0u, out[threadIdx.x], 1, 16);
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 32>>>(out);
}
